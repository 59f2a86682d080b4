'use client'
import { blankOf } from '@/components/schema-form/blank'
import { Place } from '@/components/schema-form/field'
import { Section } from '@/components/ui/pane'
import { Segmented } from '@/components/ui/segmented'
import { Select } from '@/components/ui/select'
import { methodOf } from '@/lib/builder/call'
import { BODY_KEYS, CALL_FIELDS } from '@/lib/builder/call-sections'
import { titleOf } from '@/lib/builder/call-tree'
import { keysAt } from '@/lib/builder/edit-yaml'
import type { Shape, ShapeOf } from '@/lib/builder/shape'
import { useDraft } from '../../draft'
import { type CallProps, Fields } from './fields'
import { Fold } from './fold'
import { PageSizeOffer } from './page-size-offer'
import { PathHelp } from './path-help'
import { RequestPath } from './request-path'

const METHODS = (CALL_FIELDS.method as ShapeOf<'choice'>).options.map((id) => ({ id, label: id }))
const BODIES = [
  { id: 'none', label: 'None' },
  { id: 'json', label: 'JSON' },
  { id: 'form', label: 'Form fields' },
  { id: 'body', label: 'Text' },
]

export function RequestSection({ call }: CallProps) {
  const { values, set } = useDraft()
  const written = keysAt(values, call)
  const method = methodOf(values, call)
  const hasConnections = keysAt(values, ['connections']).length > 0 || written.includes('connection')
  const sendsBody = !['GET', 'HEAD'].includes(method) || BODY_KEYS.some((key) => written.includes(key))
  return (
    <Section title="Request">
      {hasConnections && <Fields path={call} keys={['connection']} />}
      <div className="flex items-start gap-1.5">
        <Place path={[...call, 'method']}>
          <Select
            label="Method"
            className="w-24 shrink-0"
            options={METHODS}
            value={method}
            onChange={(id) => set([...call, 'method'], id)}
          />
        </Place>
        <RequestPath call={call} />
      </div>
      <PathHelp call={call} />
      {!titleOf(values, call).method && (
        <p className="text-xs text-faint">
          With no path, this call sends nothing: it sets variables and runs its steps.
        </p>
      )}
      <Fields path={call} keys={['query']} />
      {sendsBody && <Body call={call} />}
      <PageSizeOffer call={call} />
      <Fold title="Headers" path={call} keys={['headers']}>
        <Fields path={call} keys={['headers']} />
      </Fold>
    </Section>
  )
}

function Body({ call }: CallProps) {
  const { values, setAll } = useDraft()
  const written = BODY_KEYS.filter((key) => keysAt(values, call).includes(key))
  const blank = (key: string) => (key === 'json' ? {} : blankOf(CALL_FIELDS[key] as Shape))
  const choose = (id: string) =>
    setAll([
      // A body makes POST the default, so the method would change with it.
      [[...call, 'method'], methodOf(values, call)],
      ...BODY_KEYS.map((key) => [[...call, key], key === id ? blank(key) : undefined] as const),
    ])
  return (
    <>
      <Segmented label="Body" options={BODIES} value={written[0] ?? 'none'} onChange={choose} />
      {written.map((key) => (
        // Not optional, so that emptying the field keeps the kind of body.
        <Fields key={key} path={call} keys={[key]} shapes={{ [key]: { ...(CALL_FIELDS[key] as Shape), held: true } }} />
      ))}
    </>
  )
}
