export const LABEL = 'text-xs font-medium text-soft'
export const HINT = 'text-xs text-faint'
export const CONTROL =
  'h-8 w-full min-w-0 rounded-md border border-edge bg-surface px-2.5 shadow-control -outline-offset-1 placeholder:text-faint aria-invalid:border-bad'
/** Makes a control grow with its lines. */
export const TALL = 'field-sizing-content h-auto! max-h-72 min-h-16 py-1.5'
