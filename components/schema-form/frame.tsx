import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { HINT, LABEL } from '@/components/ui/field-styles'

export function Help({ text, error }: { text?: string; error?: string }) {
  return (error ?? text) && <p className={error ? 'text-xs text-bad' : HINT}>{error ?? text}</p>
}

export function IconButton({
  label,
  ...props
}: {
  label: string
  icon: ReactNode
  onPress(): void
  isDisabled?: boolean
}) {
  return <Button variant="quiet" size="icon" aria-label={label} {...props} />
}

interface FrameProps {
  label: string
  help?: string
  error?: string
  actions?: ReactNode
  children?: ReactNode
}

/** A box around the fields of one nested object. */
export function Frame({ label, help, error, actions, children }: FrameProps) {
  return (
    <fieldset aria-label={label} className="min-w-0 flex-1 rounded-lg border bg-canvas/60">
      <div className="flex items-center gap-1 py-1.5 pr-1.5 pl-3">
        <div className="min-w-0 flex-1 py-1 pr-1">
          <p className={`${LABEL} truncate text-ink!`}>{label}</p>
          <Help text={help} error={error} />
        </div>
        {actions}
      </div>
      {children && <div className="flex flex-col gap-3 border-t p-3">{children}</div>}
    </fieldset>
  )
}

/** A label over several controls that belong together. */
export function Group({ label, help, error, children }: Omit<FrameProps, 'actions'>) {
  return (
    <fieldset className="flex min-w-0 flex-1 flex-col gap-1.5">
      <legend className={`${LABEL} mb-1.5`}>{label}</legend>
      {children}
      <Help text={help} error={error} />
    </fieldset>
  )
}
