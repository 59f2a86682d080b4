import type { ReactNode } from 'react'

export const sideLinkClasses =
  'flex h-8 w-full shrink-0 cursor-pointer items-center gap-2 rounded-md px-2 text-left text-soft -outline-offset-2 hover:bg-wash aria-[current=true]:bg-accent-wash aria-[current=true]:font-medium aria-[current=true]:text-accent'

export function Sidebar({ label, children }: { label: string; children: ReactNode }) {
  return (
    <nav aria-label={label} className="relative flex w-52 shrink-0 flex-col gap-0.5 overflow-y-auto border-r p-2">
      {children}
    </nav>
  )
}

export function SidebarHeading({ children }: { children: ReactNode }) {
  return <h2 className="truncate px-2 pt-3 pb-1 text-xs font-medium text-faint shrink-0">{children}</h2>
}
