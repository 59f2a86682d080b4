import { allCalls, type PlacedCall, parentOf } from './all-calls'
import type { KeyPath } from './errors'
import { type Call, call as callSchema } from './schema/call'
import type { Sync } from './schema/source'
import { type TableConfig, tableNamed, type WriteMode } from './schema/table'
import { usesIn } from './uses'

/** A table with everything settled that its settings leave to the calls around it. */
export interface TablePlan {
  /** What fills it: a call's records, an array inside them, or those of them that were rejected. */
  kind: 'records' | 'array' | 'rejects'
  config: TableConfig
  call: Call
  path: KeyPath
  write: WriteMode
  /** Whether a run brings only a part of the data, so that it must never wipe the table. */
  isPartial: boolean
  /** The table of the enclosing record. Each row carries its key, as `_parent_KEY`. */
  parent?: TablePlan
  /** Whether `replace` replaces only the rows of the parents that were visited. */
  followsParent: boolean
  /** Its partition columns. With none of its own, it takes those of a parent that is replaced by partition. */
  partition: string[]
  inheritsPartition: boolean
  /** When records that it holds come again: at the boundary of every run, or if a delta API is read from the start. */
  rereads?: 'boundary' | 'reload'
}

/** Tells parents apart where they have no key: a digest of what the request takes from them. */
export const PARENT_DIGEST = '_parent'
export const parentColumnOf = (key: string) => `_parent_${key}`
export const rejectsTableOf = (table: string) => `${table}_rejects`

export function fileTableOf({ file }: Call): TableConfig | undefined {
  return typeof file === 'object' ? file.table : undefined
}

/** Whether a call carries on from where its last run ended. */
export function carriesOn(call: Call): boolean {
  return call.incremental !== undefined || call.forEach?.queue !== undefined
}

/** The tables of a sync, parents first. One that several calls load is listed for each. */
export function planTables(sync: Sync, path: KeyPath = []): TablePlan[] {
  const plans: TablePlan[] = []
  const state = Object.keys(sync.state ?? {})
  for (const placed of allCalls(sync.calls, path)) {
    const parent = plans.find((plan) => plan.kind === 'records' && plan.config === parentOf(placed)?.table)
    const add = (config: TableConfig | undefined, ...keys: string[]) => {
      const plan = config && planRecords(config, placed, [...placed.path, ...keys], parent, state)
      if (plan) plans.push(plan, ...planArrays(plan), ...planRejects(plan))
    }
    add(placed.call.table, 'table')
    add(fileTableOf(placed.call), 'file', 'table')
  }
  return plans
}

function planRecords(
  config: TableConfig,
  placed: PlacedCall,
  path: KeyPath,
  parent: TablePlan | undefined,
  state: string[],
): TablePlan {
  const { call, ancestors } = placed
  const isPartial = state.length > 0 || carriesOn(call) || ancestors.some((above) => carriesOn(above.call))
  // It brings all of each parent's rows, unless it, or a step around it, carries on by itself.
  const sinceParent = ancestors.slice(ancestors.findLastIndex(({ byRecord }) => byRecord) + 1)
  const asksForPart = (each: Call) => carriesOn(each) || (config.write === undefined && asksSince(each, state))
  const mayReplace =
    (config.write ?? 'replace') === 'replace' && ![call, ...sinceParent.map((step) => step.call)].some(asksForPart)
  const inheritsPartition =
    mayReplace && !config.partition && parent?.write === 'replace' && parent.partition.length > 0
  const partition = inheritsPartition ? parent.partition : Object.keys(config.partition ?? {})
  const followsParent = mayReplace && isPartial && partition.length === 0 && parentOf(placed) !== undefined
  const isWhole = !isPartial || followsParent || inheritsPartition
  const write = config.write ?? (isWhole ? 'replace' : config.key.length > 0 ? 'merge' : 'append')
  const { incremental } = [...ancestors.map((above) => above.call), call].findLast((each) => each.incremental) ?? {}
  const rereads = incremental && (incremental.token === undefined ? 'boundary' : 'reload')
  return {
    kind: 'records',
    config,
    call,
    path,
    write,
    isPartial,
    parent,
    followsParent,
    partition,
    inheritsPartition,
    rereads,
  }
}

/** Whether a request is narrowed by the position of a call above it, or by the sync's state. */
function asksSince({ path, query, headers, json, form, body }: Call, state: string[]): boolean {
  return usesIn(callSchema, { path, query, headers, json, form, body }).some(
    ({ root, member = '' }) => root === 'since' || root === 'window' || (root === 'vars' && state.includes(member)),
  )
}

/** An array's rows come and go with their record. */
function planArrays(parent: TablePlan): TablePlan[] {
  const { call, write, isPartial, config } = parent
  const inheritsPartition = write === 'replace' && parent.partition.length > 0
  return Object.keys(config.children ?? {}).map((name) => ({
    kind: 'array',
    config: {
      ...tableNamed(name),
      onSchemaChange: config.onSchemaChange,
      retention: inheritsPartition ? config.retention : undefined,
    },
    call,
    path: [...parent.path, 'children', name],
    write: write === 'append' ? 'append' : 'replace',
    isPartial,
    parent,
    followsParent: write !== 'append' && (write !== 'replace' || parent.followsParent),
    partition: inheritsPartition ? parent.partition : [],
    inheritsPartition,
  }))
}

function planRejects({ config, call, path }: TablePlan): TablePlan[] {
  if (config.maxRejected === 0) return []
  const flat = { isPartial: false, followsParent: false, partition: [], inheritsPartition: false }
  return [
    {
      kind: 'rejects',
      config: tableNamed(rejectsTableOf(config.name)),
      call,
      path: [...path, 'maxRejected'],
      write: 'append',
      ...flat,
    },
  ]
}

/** The columns that say which part of a table a row is in, for a table that `replace` replaces in parts. */
export function scopeColumnsOf({ write, followsParent, parent, partition }: TablePlan): string[] {
  if (followsParent) return parent?.config.key.length ? parent.config.key.map(parentColumnOf) : [PARENT_DIGEST]
  return write === 'replace' ? partition : []
}

/** Whether it appends records that may come again, so that each needs a digest by which to know it. */
export function needsDigest({ write, rereads }: TablePlan): boolean {
  return write === 'append' && rereads !== undefined
}

/** The other dates of a table that is loaded date by date cannot be had again, so `--full` leaves them. */
export function isRebuiltByFull({ kind, partition, isPartial }: TablePlan): boolean {
  return kind !== 'rejects' && (partition.length === 0 || isPartial)
}
