'use client'
import { CalendarRange } from 'lucide-react'
import { useState } from 'react'
import { Dialog, DialogTrigger } from 'react-aria-components'
import { startBackfill } from '@/app/runs/actions'
import { Button } from '@/components/ui/button'
import { Checkbox } from '@/components/ui/checkbox'
import { DialogFrame, DialogTitle } from '@/components/ui/dialog'
import { count } from '@/components/ui/format'
import { ProblemNotice } from '@/components/ui/notice'
import { Select } from '@/components/ui/select'
import { TextField } from '@/components/ui/text-field'
import { useAction } from '@/components/ui/use-action'
import { DAY_MS } from '@/lib/model/syntax/duration'
import type { Line } from '@/lib/store/queue'

const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString().slice(0, 10)

interface NewBackfillProps {
  line: Line
  mostParallel: number
  /** `isUsual` if one run a date would leave holes in the sync's partitions. */
  schedule?: { words: string; isUsual: boolean }
}

export function NewBackfill(props: NewBackfillProps) {
  return (
    <DialogTrigger>
      <Button size="small" icon={<CalendarRange />}>
        New backfill
      </Button>
      <DialogFrame>
        <Dialog className="outline-none">
          <BackfillForm {...props} />
        </Dialog>
      </DialogFrame>
    </DialogTrigger>
  )
}

function BackfillForm({ line: { sourceId, sync, environment }, mostParallel, schedule }: NewBackfillProps) {
  const { perform, isPending, problem } = useAction()
  const [from, setFrom] = useState(daysAgo(7))
  const [to, setTo] = useState(daysAgo(1))
  const [parallelism, setParallelism] = useState('4')
  const [scheduled, setScheduled] = useState(schedule?.isUsual ?? false)
  const dates = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1
  const choices = [1, 2, 4, 8, mostParallel].map((number) => ({
    id: String(number),
    label: String(number),
  }))
  return (
    <form
      className="flex flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault()
        perform(() =>
          startBackfill({ id: sourceId, sync, environment, from, to, scheduled, parallelism: Number(parallelism) }),
        )
      }}
    >
      <DialogTitle>Backfill {sync}</DialogTitle>
      <p className="text-soft">
        It loads each date again, and leaves the saved position alone. If one date could affect another, they run one at
        a time.
      </p>
      <div className="flex items-start gap-3">
        <TextField type="date" label="First date" value={from} onChange={setFrom} />
        <TextField
          type="date"
          label="Last date"
          value={to}
          onChange={setTo}
          error={dates < 1 ? 'This is before the first date.' : undefined}
        />
      </div>
      {schedule && (
        <Checkbox checked={scheduled} onChange={setScheduled}>
          Run at each scheduled time of a date: {schedule.words}
        </Checkbox>
      )}
      <Select label="Dates at once" options={choices} value={parallelism} onChange={setParallelism} />
      {problem && <ProblemNotice problem={problem} />}
      <div className="mt-2 flex items-center justify-end gap-2">
        <p className="mr-auto text-xs text-faint">
          {dates >= 1 && `${count(dates, scheduled ? 'date' : 'run')} in ${environment}`}
        </p>
        <Button slot="close">Cancel</Button>
        <Button type="submit" variant="primary" isPending={isPending} isDisabled={!(dates >= 1)}>
          Start backfill
        </Button>
      </div>
    </form>
  )
}
