'use client'
import { SearchX } from 'lucide-react'
import { useMemo, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { SearchBox } from '@/components/ui/search-box'
import type { Choice } from '@/lib/importers/importer'
import { useFirst } from './use-first'

interface EndpointPickerProps {
  choices: Choice[]
  chosen: string[]
  onPick(ids: string[]): void
}

export function EndpointPicker({ choices, chosen, onPick }: EndpointPickerProps) {
  const [search, setSearch] = useState('')
  const ticked = new Set(chosen)
  // Each endpoint with those above it, from the top, which also sorts children under their parents.
  const rows = useMemo(() => {
    const parents = new Map(choices.map(({ id, parent }) => [id, parent]))
    const lineOf = (id?: string): string[] => (id === undefined ? [] : [...lineOf(parents.get(id)), id])
    const order = (line: string[]) => line.map((id) => id.replace(/^(\w+) (.*)/, '$2 $1').toLowerCase()).join('\t')
    return choices
      .map((choice) => ({ ...choice, line: lineOf(choice.id), order: order(lineOf(choice.id)) }))
      .sort((a, b) => (a.order < b.order ? -1 : 1))
  }, [choices])
  const words = search.toLowerCase().split(/\s+/)
  const found = rows.filter(({ id, table, summary }) =>
    words.every((word) => `${id} ${table} ${summary}`.toLowerCase().includes(word)),
  )
  const { shown, more } = useFirst(found)

  /** A child needs its parents, so they come with it, and it goes with them. */
  function tick(some: typeof rows, isOn: boolean) {
    const ids = new Set(some.flatMap(({ id, line }) => (isOn ? line : [id])))
    const stays = ({ id, line }: (typeof rows)[0]) =>
      isOn ? ticked.has(id) || ids.has(id) : ticked.has(id) && !line.some((each) => ids.has(each))
    onPick(rows.filter(stays).map(({ id }) => id))
  }

  return (
    <>
      <div className="flex shrink-0 items-center gap-1 border-b px-4 py-2">
        <SearchBox label="Search endpoints" onChange={setSearch} />
        <Button
          variant="quiet"
          size="small"
          className="ml-auto"
          onPress={() =>
            tick(
              found.filter(({ isPlainList }) => isPlainList),
              true,
            )
          }
        >
          Select all lists
        </Button>
        <Button variant="quiet" size="small" onPress={() => tick(found, false)}>
          Clear
        </Button>
      </div>
      <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
        {found.length === 0 && <EmptyState icon={<SearchX />} title="No endpoint matches" />}
        <ul aria-label="Endpoints" className="divide-y">
          {shown.map((row) => (
            <li key={row.id}>
              <label
                className="flex cursor-pointer gap-2.5 py-2 pr-4 hover:bg-wash"
                style={{ paddingLeft: `${1 + (search ? 0 : Math.min(row.line.length - 1, 4)) * 1.5}rem` }}
              >
                <input
                  type="checkbox"
                  aria-label={row.id}
                  className="mt-0.5 size-3.5 shrink-0 accent-accent"
                  checked={ticked.has(row.id)}
                  onChange={({ target }) => tick([row], target.checked)}
                />
                <span className="min-w-0 flex-1">
                  <span className="block font-mono text-xs break-all">{row.id}</span>
                  <span className="block truncate text-xs text-faint">
                    <span className="text-soft">{row.table}</span>
                    {row.summary && ` · ${row.summary}`}
                  </span>
                </span>
                <span className="flex max-w-48 flex-wrap content-start justify-end gap-1">
                  {row.notes.map((note) => (
                    <Badge key={note} tone={/^(incomplete|may )/.test(note) ? 'warn' : 'plain'}>
                      <span title={note} className="max-w-40 truncate">
                        {note}
                      </span>
                    </Badge>
                  ))}
                </span>
              </label>
            </li>
          ))}
        </ul>
        {more}
      </div>
    </>
  )
}
