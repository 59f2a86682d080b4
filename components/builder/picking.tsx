'use client'
import { createContext, type ReactNode, use, useState } from 'react'
import { recordsPathOf, type TreeRow, valuePathOf } from '@/lib/builder/tree'
import type { KeyPath } from '@/lib/model/errors'

/** A setting of a call that a click in the response can fill. */
export interface PickTarget {
  /** Where it is, from the call. */
  setting: KeyPath
  /** Its badge in the tree. */
  name: string
  instruction: string
  pathOf(row: TreeRow): string | undefined
}

const paging = (key: string, name: string, what: string): PickTarget => ({
  setting: ['paginate', key],
  name,
  instruction: `Click the value that ${what}.`,
  pathOf: valuePathOf,
})

export const TARGETS = {
  records: {
    setting: ['records'],
    name: 'records',
    instruction: 'Click the repeating element. Each of its items becomes a row.',
    pathOf: recordsPathOf,
  },
  from: paging('from', 'next page', 'leads to the next page'),
  total: paging('total', 'record count', 'counts all the records'),
  totalPages: paging('totalPages', 'page count', 'counts the pages'),
  hasMore: paging('hasMore', 'has more', 'says whether there is more'),
} satisfies Record<string, PickTarget>

const PickingContext = createContext<[PickTarget | undefined, (target?: PickTarget) => void]>([undefined, () => {}])

export function PickingProvider({ children }: { children: ReactNode }) {
  return <PickingContext value={useState<PickTarget>()}>{children}</PickingContext>
}

/** The setting that is waiting for a click in the response, if any. */
export const usePicking = () => use(PickingContext)
