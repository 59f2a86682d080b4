import { ArrowRight, Plus } from 'lucide-react'
import { OnlyFor } from '@/components/access/actor'
import { ImportButton } from '@/components/import/import-button'
import { Badge } from '@/components/ui/badge'
import { LinkButton } from '@/components/ui/button'
import { TryDemo } from './try-demo'

const STEPS = [
  ['Paste a request', 'A URL, a cURL command or a sample file. Credentials are stored encrypted.'],
  ['Accept or click', 'Inlet finds the records and proves the paging. Change anything by a click.'],
  ['Run', 'Every page lands in Postgres in one step, or the table stays as it was.'],
]
const ROWS = [
  ['1', 'paid', '42.5'],
  ['2', 'shipped', '18.0'],
  ['3', 'paid', '96.5'],
]
const CARD = 'w-72 overflow-hidden rounded-xl border bg-surface shadow-control'

/** The list of sources, before there are any. */
export function Welcome() {
  return (
    <div className="m-auto flex max-w-3xl flex-col items-center pb-8 text-center">
      <h1 className="text-3xl font-semibold tracking-tight">Turn any REST API into Postgres tables</h1>
      <p className="mt-3 max-w-lg text-[15px] leading-6 text-balance text-soft">
        Start from an endpoint of your own, or from the demo shop, which is built in and needs no network.
      </p>
      <OnlyFor atLeast="editor">
        <div className="mt-6 flex items-start gap-2.5">
          <LinkButton href="/sources/new" variant="primary" size="large" icon={<Plus />}>
            New source
          </LinkButton>
          <ImportButton size="large" />
          <TryDemo size="large" />
        </div>
      </OnlyFor>
      <Illustration />
      <ol className="mt-12 grid gap-8 text-left sm:grid-cols-3">
        {STEPS.map(([title, text], index) => (
          <li key={title} className="border-t pt-3">
            <h2 className="font-semibold">
              <span className="mr-2 font-mono text-xs text-accent">{index + 1}</span>
              {title}
            </h2>
            <p className="mt-1 text-soft">{text}</p>
          </li>
        ))}
      </ol>
    </div>
  )
}

function Illustration() {
  return (
    <div aria-hidden className="mt-12 hidden items-center gap-5 text-left font-mono text-xs leading-7 md:flex">
      <div className={CARD}>
        <p className="border-b bg-wash px-3 text-soft">GET /orders</p>
        <p className="flex items-center gap-2 px-3">
          data <span className="text-faint">[3 items]</span> <Badge tone="accent">records</Badge>
        </p>
        {ROWS.map(([id, status]) => (
          <p key={id} className="pl-7 text-faint">
            {'{ id: '}
            <span className="text-number">{id}</span>, status: <span className="text-string">"{status}"</span>
            {', … }'}
          </p>
        ))}
      </div>
      <ArrowRight className="size-5 text-accent" />
      <div className={CARD}>
        <p className="border-b bg-wash px-3 text-soft">shop.orders</p>
        {[['id', 'status', 'total'], ...ROWS].map((row, index) => (
          <p
            key={row[0]}
            className={`grid grid-cols-3 divide-x *:px-3 ${index === 0 ? 'font-semibold' : 'shadow-[0_-1px_var(--color-line)]'}`}
          >
            {row.map((cell) => (
              <span key={cell}>{cell}</span>
            ))}
          </p>
        ))}
      </div>
    </div>
  )
}
