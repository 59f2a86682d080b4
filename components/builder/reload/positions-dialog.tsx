'use client'
import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { editPositions, readPositions } from '@/app/sources/position-actions'
import { Button } from '@/components/ui/button'
import { ConfirmDelete } from '@/components/ui/confirm-delete'
import { count } from '@/components/ui/format'
import { ProblemNotice } from '@/components/ui/notice'
import { Spinner } from '@/components/ui/spinner'
import { TextField } from '@/components/ui/text-field'
import { reach } from '@/lib/builder/result'
import type { Edit, SavedValue } from '@/lib/warehouse/saved-values'
import { useDraft } from '../draft'
import { DialogFooter, ResultsDialog } from '../results/results-dialog'
import { Scroller } from '../results/scroller'

export function PositionsDialog({ sync, isRunning, onClose }: { sync: string; isRunning: boolean; onClose(): void }) {
  const { id } = useDraft().source
  const [search, setSearch] = useState('')
  const saved = useQuery({
    queryKey: ['positions', id, sync, search, isRunning],
    queryFn: () => reach(readPositions({ id, sync, search })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  const change = useMutation({
    mutationFn: (edit: Edit | undefined) => reach(editPositions({ id, sync, edit })),
    onSettled: () => saved.refetch(),
  })
  const { values = [], more = 0 } = saved.data?.ok ? saved.data.value : {}
  const [problem] = [change.data, saved.data].flatMap((result) => (result && !result.ok ? result.problem : []))
  const isLocked = isRunning || change.isPending
  return (
    <ResultsDialog title={`Where the next run of ${sync} starts`} onClose={onClose}>
      <Scroller label="Saved values" className="flex min-h-0 flex-col gap-4 px-5 pb-5">
        {problem && <ProblemNotice problem={problem} />}
        {(more > 0 || search) && <TextField label="Find an item or a parent" value={search} onChange={setSearch} />}
        {values.map((value) => (
          <SavedField key={`${value.kind} ${value.id}`} value={value} isLocked={isLocked} onEdit={change.mutate} />
        ))}
        {more > 0 && <p className="text-soft">And {count(more, 'more position')}.</p>}
        {!saved.data && <Spinner />}
        {saved.data?.ok && values.length === 0 && (
          <p className="text-soft">
            {search ? 'None matches.' : 'Nothing is saved, so the next run starts from the beginning.'}
          </p>
        )}
        {values.length > 1 && !isLocked && (
          <ConfirmDelete
            label="Reset all"
            question="Reset every position and the state?"
            onConfirm={() => change.mutate(undefined)}
          >
            The next run starts from the beginning. The tables keep their rows.
          </ConfirmDelete>
        )}
      </Scroller>
      <DialogFooter
        note={
          isRunning
            ? 'The sync is running, so nothing can be changed now.'
            : 'An earlier position reads records again. A later one skips them.'
        }
      >
        <Button onPress={onClose}>Close</Button>
      </DialogFooter>
    </ResultsDialog>
  )
}

function SavedField({ value, isLocked, onEdit }: { value: SavedValue; isLocked: boolean; onEdit(edit: Edit): void }) {
  const { kind, id, name, scope, text } = value
  const [typed, setTyped] = useState<string>()
  const shown = typed ?? text ?? ''
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        onEdit({ kind, id, text: shown.trim() })
        if (text === null) setTyped(undefined)
      }}
    >
      <TextField
        code
        label={[name, scope.replace(/^\[(.*)\]$/, 'for $1')].join(' ').trim()}
        placeholder={text === null ? 'Hidden, because it is stored with a secret' : undefined}
        value={shown}
        onChange={setTyped}
        isReadOnly={isLocked}
        action={
          <>
            <Button type="submit" isDisabled={isLocked || shown === (text ?? '')}>
              Set
            </Button>
            <Button variant="quiet" isDisabled={isLocked} onPress={() => onEdit({ kind, id })}>
              Reset
            </Button>
          </>
        }
      />
    </form>
  )
}
