import { ChevronLeft, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, LinkButton } from '@/components/ui/button'
import { formatNumber } from '@/components/ui/format'

interface PagerProps {
  /** What is paged, as in "Rows". */
  noun: string
  page: number
  pageSize: number
  total: number
  hrefOf(page: number): string
}

export function Pager({ noun, page, pageSize, total, hrefOf }: PagerProps) {
  const pages = Math.ceil(total / pageSize)
  const [first, last] = [(page - 1) * pageSize + 1, Math.min(total, page * pageSize)]

  function pageLink(label: string, icon: ReactNode, to: number) {
    const look = { size: 'icon', icon, 'aria-label': label } as const
    return to < 1 || to > pages ? (
      <Button {...look} isDisabled />
    ) : (
      <LinkButton {...look} href={hrefOf(to)} prefetch={false} />
    )
  }

  return (
    <nav aria-label="Pages" className="flex shrink-0 items-center gap-1.5 text-xs text-soft tabular-nums">
      <span className="mr-1.5">{first <= last && `${noun} ${formatNumber(first)}–${formatNumber(last)}`}</span>
      {pageLink('Previous page', <ChevronLeft />, Math.min(page - 1, pages))}
      {pageLink('Next page', <ChevronRight />, page + 1)}
    </nav>
  )
}
