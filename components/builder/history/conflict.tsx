'use client'
import { DialogTrigger } from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { Warning } from '@/components/ui/notice'
import { useDraft } from '../draft'
import { DiffView } from './diff-view'
import { WideDialog } from './wide-dialog'

/** Says that the draft is not being stored, and why. */
export function DraftTrouble() {
  const { text, keeping, settle } = useDraft()
  const { theirs, fault } = keeping
  if (!theirs && !fault) return null
  const actions = theirs && (
    <>
      <DialogTrigger>
        <Button size="small" className="text-ink">
          Compare
        </Button>
        <WideDialog title="What keeping yours changes in theirs">
          <DiffView before={theirs.text} after={text} />
        </WideDialog>
      </DialogTrigger>
      <Button size="small" className="text-ink" onPress={() => settle('theirs')}>
        Use theirs
      </Button>
      <Button size="small" className="text-ink" onPress={() => settle('mine')}>
        Keep mine
      </Button>
    </>
  )
  return (
    <div role="alert">
      <Warning action={actions}>
        {theirs
          ? `This source was ${theirs.stamp ? 'edited elsewhere' : `saved elsewhere, as version ${theirs.base}`}. Nothing has been overwritten. Choose which text to go on with.`
          : `The draft could not be stored. ${fault?.message} Keep this tab open: it goes on trying.`}
      </Warning>
    </div>
  )
}
