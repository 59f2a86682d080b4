'use client'
import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import { type Key, Tab, TabList, TabPanel, Tabs } from 'react-aria-components'
import { TAB } from '@/components/ui/field-styles'
import { count, formatNumber } from '@/components/ui/format'
import type { Review } from '@/lib/builder/review-import'
import type { InputFile } from '@/lib/importers/importer'
import { EndpointPicker } from './endpoint-picker'
import { FindingList } from './finding-list'

const PANEL = 'flex min-h-0 flex-1 flex-col overflow-auto -outline-offset-2'

interface OutcomeProps {
  review: Review
  name: string
  files: InputFile[]
  picked?: string[]
  onPick(ids: string[]): void
}

export function Outcome({ review, name, files, picked, onPick }: OutcomeProps) {
  const { source, choices = [], problems, omitted, warnings } = review
  const [wanted, setWanted] = useState<Key>()
  const findings = problems.length + omitted.length + warnings.length
  const chosen = picked ?? choices.filter((choice) => choice.chosen).map(({ id }) => id)
  const tabs = [
    choices.length > 0 && {
      id: 'endpoints',
      label: 'Endpoints',
      size: `${formatNumber(chosen.length)} of ${formatNumber(choices.length)}`,
    },
    findings > 0 && { id: 'findings', label: 'Findings', size: formatNumber(findings) },
    source !== undefined && { id: 'source', label: 'Source', size: '' },
  ].filter((tab) => tab !== false)
  const usual = problems.length > 0 && !picked ? 'findings' : tabs[0]?.id
  return (
    <>
      <Verdict review={review} />
      <Tabs
        selectedKey={tabs.some(({ id }) => id === wanted) ? wanted : usual}
        onSelectionChange={setWanted}
        className="flex min-h-0 flex-1 flex-col"
      >
        <TabList aria-label="Result" className="flex h-10 shrink-0 gap-3 border-b px-3">
          {tabs.map(({ id, label, size }) => (
            <Tab key={id} id={id} className={TAB}>
              {label} {size && <span className="ml-1.5 text-xs font-normal text-faint tabular-nums">{size}</span>}
            </Tab>
          ))}
        </TabList>
        <TabPanel id="endpoints" className={PANEL}>
          <EndpointPicker choices={choices} chosen={chosen} onPick={onPick} />
        </TabPanel>
        <TabPanel id="findings" className={PANEL}>
          <FindingList review={review} files={files} />
        </TabPanel>
        <TabPanel id="source" className={PANEL}>
          <pre className="p-4 font-mono text-xs leading-5">
            {source?.text.replace(/^name: .*/m, () => `name: ${name}`)}
          </pre>
        </TabPanel>
      </Tabs>
    </>
  )
}

function Verdict({ review }: { review: Review }) {
  const { Icon, wash, ink, title, detail } = verdictOf(review)
  return (
    <div role="status" className={`flex shrink-0 gap-2.5 border-b px-4 py-3 ${wash}`}>
      <Icon className={`mt-0.75 ${ink}`} />
      <div className="min-w-0">
        <p className={`font-semibold ${ink}`}>{title}</p>
        <p className="line-clamp-1 text-xs wrap-anywhere text-soft">{detail}</p>
      </div>
    </div>
  )
}

function verdictOf({ source, problems, omitted, warnings }: Review) {
  if (!source) {
    const detail =
      problems.length > 1 ? `${count(problems.length, 'problem')} must be fixed first.` : problems[0]?.message
    return { Icon: CircleAlert, wash: 'bg-bad-wash', ink: 'text-bad', title: 'This cannot be imported yet', detail }
  }
  if (omitted.length > 0) {
    const detail = `${count(omitted.length, 'thing')} could not be carried over, so rows or columns may be missing. See the findings.`
    return {
      Icon: TriangleAlert,
      wash: 'bg-warn-wash',
      ink: 'text-warn',
      title: 'Incomplete: it may load different data',
      detail,
    }
  }
  const tables = source.syncs.flatMap((sync) => sync.tables)
  const title = `Ready: ${count(source.syncs.length, 'sync')}${tables.length > 0 ? `, ${count(tables.length, 'table')}` : ''}`
  const toCheck = warnings.length > 0 ? `, ${count(warnings.length, 'finding')} to check` : ''
  return {
    Icon: CircleCheck,
    wash: 'bg-good-wash',
    ink: 'text-good',
    title: title + toCheck,
    detail: (tables.length > 0 ? tables : source.syncs.map(({ name }) => name)).slice(0, 30).join(', '),
  }
}
