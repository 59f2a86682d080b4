'use client'
import type { ReactNode } from 'react'
import { Folded } from '@/components/ui/folded'
import { type Option, Select } from '@/components/ui/select'
import { valueAt } from '@/lib/builder/edit-yaml'
import type { KeyPath } from '@/lib/model/errors'
import { useDraft } from '../draft'
import { type PickTarget, TARGETS, usePicking } from '../picking'
import { PathSetting, TextSetting } from './settings'

interface Paginator extends Option {
  /** What choosing this type writes, beside the type. */
  initial?: Record<string, string>
  /** What it cannot do without, and so asks for at once. */
  needs?: PickTarget
  Fields?(props: { call: KeyPath }): ReactNode
}

const at = (call: KeyPath, key: string) => [...call, 'paginate', key]

function Counting({ call, label, start }: { call: KeyPath; label: string; start: string }) {
  return (
    <div className="grid grid-cols-2 gap-x-1.5 gap-y-3">
      <TextSetting label={label} path={at(call, 'param')} />
      <TextSetting label="Starts at" typed placeholder={start} path={at(call, 'start')} />
      <TextSetting label="Size parameter" placeholder="Optional" path={at(call, 'sizeParam')} />
      <TextSetting label="Page size" typed placeholder="Optional" path={at(call, 'size')} />
    </div>
  )
}

const PAGINATORS: Paginator[] = [
  { id: 'auto', label: 'Automatic', hint: 'Follows a Link header or a plain next URL.' },
  {
    id: 'page',
    label: 'Page number',
    hint: 'Asks for page 1, 2, 3… until one is empty.',
    initial: { param: 'page' },
    Fields: ({ call }) => (
      <>
        <Counting call={call} label="Page parameter" start="1" />
        <PathSetting label="Page count path" placeholder="Optional" call={call} target={TARGETS.totalPages} />
      </>
    ),
  },
  {
    id: 'offset',
    label: 'Offset',
    hint: 'Skips the records that it already has.',
    initial: { param: 'offset' },
    Fields: ({ call }) => <Counting call={call} label="Offset parameter" start="0" />,
  },
  {
    id: 'cursor',
    label: 'Cursor',
    hint: 'Sends back a token from each response.',
    initial: { param: 'cursor' },
    needs: TARGETS.from,
    Fields: ({ call }) => (
      <>
        <PathSetting label="Cursor path" call={call} target={TARGETS.from} />
        <TextSetting label="Cursor parameter" path={at(call, 'param')} />
      </>
    ),
  },
  {
    id: 'next-url',
    label: 'Next URL',
    hint: 'Follows a link in each response.',
    initial: {},
    needs: TARGETS.from,
    Fields: ({ call }) => <PathSetting label="Next URL path" call={call} target={TARGETS.from} />,
  },
  { id: 'link-header', label: 'Link header', hint: 'Follows rel="next", as GitHub sends it.', initial: {} },
  { id: 'none', label: 'No paging', hint: 'Makes one request.', initial: {} },
]

export function PagingForm({ call }: { call: KeyPath }) {
  const { values, set } = useDraft()
  const [, setPicking] = usePicking()
  const type = String(valueAt(values, at(call, 'type')) ?? 'auto')
  const Fields = PAGINATORS.find(({ id }) => id === type)?.Fields
  const hasChecks = ['total', 'hasMore'].some((key) => valueAt(values, at(call, key)) !== undefined)

  function choose(type: string) {
    const { initial, needs } = PAGINATORS.find(({ id }) => id === type) as Paginator
    set([...call, 'paginate'], initial && { type, ...initial })
    setPicking(needs)
  }

  return (
    <>
      <Select label="Paging type" options={PAGINATORS} value={type} onChange={choose} />
      {Fields && <Fields call={call} />}
      {type !== 'auto' && type !== 'none' && (
        <Folded title="When to stop" startOpen={hasChecks}>
          <PathSetting
            label="Record count path"
            placeholder="Optional"
            hint="A run that gets fewer records than this fails."
            call={call}
            target={TARGETS.total}
          />
          <PathSetting label="Has-more path" placeholder="Optional" call={call} target={TARGETS.hasMore} />
        </Folded>
      )}
    </>
  )
}
