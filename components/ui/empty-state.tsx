import type { ReactNode } from 'react'

interface EmptyStateProps {
  icon: ReactNode
  title: string
  children?: ReactNode
  action?: ReactNode
}

export function EmptyState({ icon, title, children, action }: EmptyStateProps) {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center gap-1.5 p-6 text-center">
      <div className="mb-2 grid size-10 place-items-center rounded-xl border bg-raised text-soft shadow-control *:size-4.5">
        {icon}
      </div>
      <h2 className="text-[15px] font-semibold">{title}</h2>
      {children && <p className="text-balance text-soft">{children}</p>}
      {action && <div className="mt-3 flex gap-2">{action}</div>}
    </div>
  )
}
