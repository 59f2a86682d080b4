// Moving, copying and removing syncs and calls, each with its comments.
import { type Document, isCollection, isMap, isNode, isPair, isSeq, type Node, Pair, Scalar } from 'yaml'
import type { KeyPath } from '../model/errors'
import { isWithin } from './call-sections'
import { writtenCalls } from './call-tree'
import { collectionAt, edit, keysAt, nameOf, readValues, renameKey, setValue } from './edit-yaml'
import { unusedName } from './names'
import { tableNamesIn, tablesOf } from './written-tables'
import { copyOf } from './yaml-aliases'

/** The entries of the list or map in which `path` ends, and the index of the one that it names. */
function entriesAround(document: Document, path: KeyPath) {
  const holder = collectionAt(document, path.slice(0, -1), path.at(-1))
  const entries: unknown[] = isCollection(holder) ? holder.items : []
  // The parser gives the comment above the first entry to the list.
  const first = isPair(entries[0]) ? entries[0].key : entries[0]
  if (isNode(first) && holder.commentBefore && isCollection(holder) && !holder.flow) {
    first.commentBefore = [holder.commentBefore, first.commentBefore].filter(Boolean).join('\n')
    holder.commentBefore = undefined
  }
  const key = path.at(-1)
  const index = isMap(holder) ? holder.items.findIndex((pair) => nameOf(pair.key) === key) : Number(key)
  return { holder, entries, index }
}

/** A call loses a list of calls that is left empty. A sync keeps its own. */
function dropIfEmpty(document: Document, list: KeyPath): void {
  const node = document.getIn(list, true)
  if (list.length > 3 && isSeq(node) && node.items.length === 0) document.deleteIn(list)
}

/** What a path becomes once the call at `removed` is gone. */
function shifted(path: KeyPath, removed: KeyPath): KeyPath {
  const depth = removed.length - 1
  const follows = isWithin(path, removed.slice(0, -1)) && Number(path[depth]) > Number(removed[depth])
  return follows ? path.with(depth, Number(path[depth]) - 1) : path
}

/** Moves a call in front of the one now at `to`, or to the end of a list. Gives the new text and the call's new path. */
export function moveCall(text: string, from: KeyPath, to: KeyPath): { text: string; path: KeyPath } {
  if (isWithin(to, from)) return { text, path: from }
  const path = shifted(to, from)
  const moved = edit(text, (document) => {
    const origin = entriesAround(document, from)
    const call = origin.entries.splice(origin.index, 1)
    const { holder, entries, index } = entriesAround(document, path)
    if (isSeq(holder) && entries.length === 0) holder.flow = false
    entries.splice(index, 0, ...call)
    if (origin.entries.length === 0) dropIfEmpty(document, grown(from, path).slice(0, -1))
  })
  return { text: moved, path }
}

/** What a path becomes once a call is put at `added`. */
function grown(path: KeyPath, added: KeyPath): KeyPath {
  const depth = added.length - 1
  const follows = isWithin(path, added.slice(0, -1)) && Number(path[depth]) >= Number(added[depth])
  return follows ? path.with(depth, Number(path[depth]) + 1) : path
}

/** Gives an entry of a map, such as a sync, another place among its neighbours. */
export function moveEntry(text: string, path: KeyPath, to: number): string {
  return edit(text, (document) => {
    const { entries, index } = entriesAround(document, path)
    if (index >= 0) entries.splice(to, 0, ...entries.splice(index, 1))
  })
}

export function removeEntry(text: string, path: KeyPath): string {
  return edit(text, (document) => {
    const { entries, index } = entriesAround(document, path)
    if (index >= 0) entries.splice(index, 1)
    dropIfEmpty(document, path.slice(0, -1))
  })
}

/** Puts a copy of a connection, a sync or a call after it. The copy loads tables of its own. */
export function duplicate(text: string, original: KeyPath): { text: string; path: KeyPath } {
  const key = original.at(-1) ?? ''
  const holder = original.slice(0, -1)
  const name = typeof key === 'number' ? key + 1 : unusedName(key, keysAt(readValues(text), holder))
  const path = [...holder, name]
  let copied = edit(text, (document) => {
    const { entries, index } = entriesAround(document, original)
    const entry = entries[index]
    const copy = isPair(entry) ? new Pair(new Scalar(name), copyOf(entry.value as Node)) : copyOf(entry as Node)
    entries.splice(index + 1, 0, copy)
  })
  const values = readValues(copied)
  const taken = tableNamesIn(values)
  const calls = writtenCalls(values, path.slice(0, 2)).flatMap((call) => (isWithin(call.path, path) ? [call.path] : []))
  // Calls that shared a table go on sharing one.
  const renamed = new Map<string, string>()
  for (const { at, name, isKey } of tablesOf(values, calls)) {
    const fresh = renamed.get(name) ?? unusedName(name, [...taken, ...renamed.values()])
    renamed.set(name, fresh)
    copied = isKey ? renameKey(copied, at, fresh) : setValue(copied, at, fresh)
  }
  return { text: copied, path }
}
