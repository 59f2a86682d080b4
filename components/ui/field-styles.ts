export const LABEL = 'text-xs font-medium text-soft'
export const HINT = 'text-xs text-faint'
export const CONTROL =
  'h-8 w-full min-w-0 rounded-md border border-edge bg-surface px-2.5 shadow-control -outline-offset-1 placeholder:text-faint aria-invalid:border-bad'
/** Makes a control grow with its lines. */
export const TALL = 'field-sizing-content h-auto! max-h-72 min-h-16 py-1.5'
export const TAB =
  'flex cursor-pointer items-center border-b-2 border-transparent px-1 pt-0.5 font-medium text-soft -outline-offset-2 hover:text-ink data-selected:border-accent data-selected:text-ink'
