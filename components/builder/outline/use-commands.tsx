import {
  ArrowDown,
  ArrowUp,
  Copy,
  CornerDownRight,
  Download,
  IndentDecrease,
  IndentIncrease,
  ListOrdered,
  Pencil,
  Plus,
  Trash2,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { keysAt } from '@/lib/builder/edit-yaml'
import type { KeyPath } from '@/lib/model/errors'
import { useDraft } from '../draft'
import { useArranging } from './use-arranging'

export interface Command {
  label: string
  icon: ReactNode
  /** Pressed with Alt, on the item in the outline. */
  key?: 'ArrowUp' | 'ArrowDown' | 'ArrowLeft' | 'ArrowRight'
  /** Missing where the command does not apply. */
  run?: false | (() => void)
}

/** What can be done with a named connection, a sync or a call, in groups. */
export function useCommands(rename: (path: KeyPath) => void, downloadRsd: (sync: string) => void) {
  const { values } = useDraft()
  const { addCall, duplicate, moveCall, moveEntry, remove } = useArranging()

  return (path: KeyPath): Command[][] => {
    const holder = path.slice(0, -1)
    const siblings = keysAt(values, holder)
    const index = siblings.indexOf(String(path.at(-1)))
    const isCall = path.length > 2
    const isOnlyCall = path.length === 4 && siblings.length === 1
    const shift = (by: 1 | -1) =>
      siblings[index + by] !== undefined &&
      (() => (isCall ? moveCall(path, [...holder, index + (by > 0 ? 2 : -1)]) : moveEntry(path, index + by)))
    const nest = (key: string) => {
      const list = [...holder, index - 1, key]
      return index > 0 && (() => moveCall(path, [...list, keysAt(values, list).length]))
    }
    const lift = path.length > 4 && (() => moveCall(path, [...path.slice(0, -3), Number(path.at(-3)) + 1]))

    const adding: Command[] = isCall
      ? [
          { label: 'Add child call', icon: <CornerDownRight />, run: () => addCall([...path, 'calls']) },
          { label: 'Add step', icon: <ListOrdered />, run: () => addCall([...path, 'steps']) },
        ]
      : path[0] === 'syncs'
        ? [{ label: 'Add call', icon: <Plus />, run: () => addCall([...path, 'calls']) }]
        : []
    const download: Command[] =
      path[0] === 'syncs' && !isCall
        ? [{ label: 'Download as RSD', icon: <Download />, run: () => downloadRsd(String(path[1])) }]
        : []
    const nesting: Command[] = [
      { label: 'Make a child of the call above', icon: <IndentIncrease />, key: 'ArrowRight', run: nest('calls') },
      { label: 'Make a step of the call above', icon: <ListOrdered />, run: nest('steps') },
      { label: 'Move out', icon: <IndentDecrease />, key: 'ArrowLeft', run: lift },
    ]
    return [
      [
        ...adding,
        { label: 'Rename', icon: <Pencil />, run: () => rename(path) },
        { label: 'Duplicate', icon: <Copy />, run: () => duplicate(path) },
        ...download,
      ],
      [
        { label: 'Move up', icon: <ArrowUp />, key: 'ArrowUp', run: shift(-1) },
        { label: 'Move down', icon: <ArrowDown />, key: 'ArrowDown', run: shift(1) },
        ...(isCall ? nesting : []),
      ],
      [{ label: 'Delete', icon: <Trash2 />, run: !isOnlyCall && (() => remove(path)) }],
    ]
  }
}
