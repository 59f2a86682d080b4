import type { ReactNode } from 'react'

interface CheckboxProps {
  checked: boolean
  onChange(checked: boolean): void
  className?: string
  children: ReactNode
}

export function Checkbox({ checked, onChange, className = '', children }: CheckboxProps) {
  return (
    <label className={`flex cursor-pointer items-center gap-2 text-xs ${className}`}>
      <input
        type="checkbox"
        className="size-3.5 shrink-0 accent-accent"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      {children}
    </label>
  )
}
