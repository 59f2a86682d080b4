import type { HeaderList } from '@/lib/engine/replay/reports'
import { Scroller } from './scroller'

export function Headers({ headers }: { headers: HeaderList }) {
  return (
    <dl className="grid grid-cols-[fit-content(45%)_1fr] gap-x-4 gap-y-0.5 font-mono text-2xs wrap-anywhere">
      {headers.map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="text-soft">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}

export function Payload({ label, children }: { label: string; children: string }) {
  return (
    <Scroller label={label} className="max-h-44 shrink-0 rounded-md border bg-surface px-2.5 py-2">
      <pre className="font-mono text-2xs wrap-anywhere whitespace-pre-wrap">{children}</pre>
    </Scroller>
  )
}
