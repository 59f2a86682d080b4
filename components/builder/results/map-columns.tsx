'use client'
import { ListChecks, Upload } from 'lucide-react'
import { type SubmitEvent, useMemo, useState } from 'react'
import { DialogTrigger, FileTrigger } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { CONTROL, HINT, LABEL } from '@/components/ui/field-styles'
import { count } from '@/components/ui/format'
import { ProblemNotice } from '@/components/ui/notice'
import { Segmented } from '@/components/ui/segmented'
import { Spinner } from '@/components/ui/spinner'
import { TextField } from '@/components/ui/text-field'
import type { MappedColumn } from '@/lib/builder/column-edits'
import { matchByName, readDeclaredColumns } from '@/lib/builder/declared-columns'
import type { DraftTable } from '@/lib/engine/replay/reports'
import { toProblem } from '@/lib/model/errors'
import { MappingTable } from './mapping-table'
import { DialogFooter, ResultsDialog } from './results-dialog'
import type { Columns } from './use-columns'
import { useFields } from './use-fields'

const ORIGINS = [
  { id: 'paste', label: 'Pasted list' },
  { id: 'file', label: 'Sample file' },
  { id: 'url', label: 'Metadata URL' },
] as const

interface MapColumnsProps {
  table: DraftTable
  columns: Columns
}

export function MapColumns(props: MapColumnsProps) {
  return (
    <DialogTrigger>
      <Button size="small" icon={<ListChecks />}>
        Map to a list of columns
      </Button>
      <ResultsDialog title={`Map ${props.table.name} to a list of columns`}>
        <Mapping {...props} />
      </ResultsDialog>
    </DialogTrigger>
  )
}

function Mapping({ table, columns }: MapColumnsProps) {
  const { own, other } = useFields(table)
  const [origin, setOrigin] = useState<(typeof ORIGINS)[number]['id']>('paste')
  const [pasted, setPasted] = useState('')
  const [url, setUrl] = useState('')
  const [byHand, setByHand] = useState(new Map<string, Partial<MappedColumn>>())
  const read = useMemo(() => {
    try {
      return { columns: readDeclaredColumns(pasted) }
    } catch (error) {
      return { columns: [], error }
    }
  }, [pasted])
  const known = own.data ?? []
  const fields = [...known, ...(other.data ?? []).filter(({ field }) => !known.some((each) => each.field === field))]
  const declared: MappedColumn[] = origin === 'paste' ? read.columns : (other.data ?? [])
  const mapped = declared.map((column) => ({
    ...column,
    field: matchByName(column.name, known) ?? column.field,
    ...byHand.get(column.name),
  }))
  const error = own.error ?? (origin === 'paste' ? read.error : other.error)
  const empty = mapped.filter(({ field }) => field === undefined).length
  const unused = known.filter(({ field }) => !mapped.some((column) => column.field === field)).length

  function fetchUrl(event: SubmitEvent) {
    event.preventDefault()
    other.mutate(url.trim())
  }

  return (
    <>
      <div className="relative flex min-h-0 flex-col gap-4 overflow-y-auto px-5 pb-5 *:shrink-0">
        <Segmented
          label="Take the columns from"
          options={ORIGINS}
          value={origin}
          onChange={(id) => {
            setOrigin(id)
            other.reset()
          }}
        />
        {origin === 'paste' && (
          <label className="flex flex-col gap-1.5">
            <span className={LABEL}>Names, “name type” lines, or a CREATE TABLE</span>
            <textarea
              value={pasted}
              spellCheck={false}
              placeholder={'id bigint\ncustomer_name text\ncreated_at timestamptz'}
              onChange={({ target }) => setPasted(target.value)}
              className={`${CONTROL} h-24! py-2 font-mono text-xs`}
            />
          </label>
        )}
        {origin === 'file' && (
          <div className="flex items-center gap-3">
            <FileTrigger onSelect={(files) => files?.[0] && other.mutate(files[0])}>
              <Button icon={other.isPending ? <Spinner /> : <Upload />}>Choose a file</Button>
            </FileTrigger>
            <p className={HINT}>A saved response of this call, with every field that you want.</p>
          </div>
        )}
        {origin === 'url' && (
          <form onSubmit={fetchUrl}>
            <TextField
              code
              label="Path or URL"
              placeholder="/orders/example"
              hint="Fetched once with GET, on this call's connection. Its records must be where this call's are."
              value={url}
              onChange={setUrl}
              action={
                <Button type="submit" icon={other.isPending && <Spinner />} isDisabled={!url.trim()}>
                  Fetch
                </Button>
              }
            />
          </form>
        )}
        {error != null && <ProblemNotice problem={toProblem(error)} brief />}
        {mapped.length > 0 && (
          <MappingTable
            columns={mapped}
            fields={fields}
            onChange={(name, change) => setByHand(new Map(byHand).set(name, { ...byHand.get(name), ...change }))}
          />
        )}
      </div>
      <DialogFooter
        note={
          mapped.length > 0
            ? `${mapped.length - empty} of ${count(mapped.length, 'column')} matched · ${count(unused, 'field')} will not be loaded`
            : 'Columns are matched to fields by name. You choose the rest.'
        }
      >
        <Button slot="close">Cancel</Button>
        <Button
          slot="close"
          variant="primary"
          isDisabled={mapped.length === 0 || own.isPending}
          onPress={() => columns.edit((text) => text.map(mapped, columns.all))}
        >
          Use these columns
        </Button>
      </DialogFooter>
    </>
  )
}
