// The table of a job: its reader's fields under its writer's names, written as the writer would.
import type { Place } from '../../model/errors'
import type { ColumnType } from '../../model/schema/table'
import { freeName } from '../names'
import { from, unlessEmpty } from '../origins'
import type { Context } from './context'
import type { Job } from './job'
import { isOfRound, templateOf } from './pieces'
import type { Written } from './read-json'
import { pathFrom } from './request'
import type { Reader, Setting, Writer } from './schema'

const TYPES: Record<Reader['column'][number]['type'], ColumnType> = {
  long: 'bigint',
  int: 'bigint',
  double: 'numeric',
  float: 'numeric',
  boolean: 'boolean',
  bool: 'boolean',
  string: 'text',
  date: 'timestamp',
}
const NO_LIMIT = 1_000_000_000

const unquoted = (name: string) => name.trim().replace(/^([`"'])(.*)\1$/s, '$2')
const withoutSchema = (name: string) => unquoted(name.split('.').at(-1) ?? '')

/** `repeats` says that a for-each node runs the job several times. */
export function tableOf(context: Context, job: Job, zone: string | undefined, repeats: () => boolean): unknown {
  const { report } = context
  const { writer } = job
  const place = writer?.at() ?? job.reader.at()
  const tables = writer?.value.table ?? writer?.value.connection?.flatMap(({ table = [] }) => table) ?? []
  const [written] = tables
  if (tables.length > 1 || written?.includes('${'))
    report.omit(
      writer?.at('table') ?? place,
      'The writer has no one fixed table.',
      'Name one, and give it a "partition".',
    )
  const name = written ? withoutSchema(written.replace(/\$\{[^{}]*\}/g, '')) || job.name : job.name
  const columns = columnsOf(context, job, zone)
  const partition = writer ? partitionOf(context, writer) : []
  const mode = writer ? modeOf(context, writer, written && name) : {}
  if (!mode.write && repeats() && !partition.some(({ pieces }) => isOfRound(pieces))) {
    const fix = 'Add a value of the loop to the partition, or keep the rows of every round, as this source does.'
    report.omit(place, 'In DataWorks, each round of the loop overwrites the rows of the round before.', fix)
  }
  return from(place, {
    name: from(writer?.at('table') ?? place, name),
    ...mode,
    partition: unlessEmpty(
      Object.fromEntries(partition.map(({ name, pieces, place }) => [name, from(place, templateOf(pieces))])),
    ),
    maxRejected: maxRejectedOf(context, job.setting),
    columns,
  })
}

function columnsOf(context: Context, { reader, writer }: Job, zone?: string): object {
  const { column: fields, dirtyData } = reader.value
  const names = writer?.value.column.map(unquoted).filter((name) => name !== '*') ?? []
  if (writer && names.length > 0 && names.length !== fields.length) {
    const message = `The reader has ${fields.length} columns and the writer ${names.length}.`
    context.report.refuse(writer.at('column'), message, 'They are paired by position: give both the same number.')
  }
  if (writer?.value.column.includes('*'))
    context.report.warn(writer.at('column'), 'The writer names no columns, so they are named after their fields.')
  const columns = new Map<string, unknown>()
  for (const [index, { name: path, value = '', type, format }] of fields.entries()) {
    const place = reader.at('column', index)
    const own = path?.replace(/[^\p{L}\p{N}_]+/gu, '_').replace(/^_+|_+$/g, '') || 'value'
    const name = names[index] ?? freeName(own, (each) => columns.has(each))
    if (columns.has(name)) context.report.refuse(writer?.at('column', index) ?? place, `"${name}" is written twice.`)
    const origin = path ? { path: pathFrom(context, path, place) } : { value: context.variables.template(value, place) }
    const required = (origin.path && origin.path !== '/' && dirtyData === 'dirty') || undefined
    const ofDate = type === 'date' && { format: format || undefined, timezone: zone }
    columns.set(name, from(place, { ...origin, type: TYPES[type], ...ofDate, required }))
  }
  return Object.fromEntries(columns)
}

function partitionOf({ report, variables }: Context, { value, at }: Written<Writer>) {
  const place = at('partition')
  // A value may hold a slash or a comma, but not one that a name and = follow.
  const entries = value.partition.flatMap((text) => text.split(/[,/](?= *`?[\p{L}\w]+`? *=)/u))
  return entries.flatMap((entry) => {
    const [, name, text] = /^([^=]+)=(.+)$/s.exec(entry) ?? []
    if (name && text && !/,\s*\w+$/.test(text))
      return { name: unquoted(name), pieces: variables.pieces(unquoted(text), place), place }
    const fix = 'Write each column of it as name=value.'
    return report.omit(place, `The partition "${entry}" lacks a name or a value.`, fix) ?? []
  })
}

/** No `write` is `replace`. */
function modeOf(
  { report }: Context,
  { value, at }: Written<Writer>,
  table?: string,
): { write?: string; key?: string[] } {
  const { truncate, writeMode = '', conflictMode = '', primaryKey, preSql, postSql } = value
  const leaveOut = (place: Place) =>
    report.omit(place, `The writer's "${place.path.at(-1)}" is left out.`, 'Say it with "write" and "partition".')
  const empties = (sql: string) => {
    const emptied = /^(?:truncate(?:\s+table)?|delete\s+from)\s+([^\s;]+);?$/i.exec(sql.trim())?.[1] ?? ''
    return emptied === '@table' || withoutSchema(emptied).toLowerCase() === table?.toLowerCase()
  }
  if (preSql.some((sql) => sql.trim() && !empties(sql))) leaveOut(at('preSql'))
  if (postSql.some((sql) => sql.trim())) leaveOut(at('postSql'))
  const isEmptied = truncate === 'true' || /^(truncate|overwrite)$/i.test(writeMode) || preSql.some(empties)

  const mode = (conflictMode || writeMode).trim()
  const place = at(conflictMode ? 'conflictMode' : 'writeMode')
  if (/^(|insert|copy|append|nonConflict|truncate|overwrite)$/i.test(mode))
    return isEmptied || (!table && !mode && !truncate) ? {} : { write: 'append' }
  const listed = /\(([^()]+)\)/.exec(mode)?.[1]
  const key = (listed ? [listed] : primaryKey)?.flatMap((names) => names.split(',')).map(unquoted)
  if (key && /^(replace|update|upsert)\b/i.test(mode)) return { key, write: isEmptied ? undefined : 'merge' }
  const fix = 'Give the table its "key", with write: merge.'
  report.omit(place, `The write mode "${mode}" is left out: it depends on the primary key of the table.`, fix)
  return isEmptied ? {} : { write: 'append' }
}

function maxRejectedOf({ report }: Context, { value: { errorLimit }, at }: Written<Setting>): number | undefined {
  const { strategy, record, percentage } = errorLimit ?? {}
  if (strategy === 'Ignore') return NO_LIMIT
  if (record === undefined && Number(percentage) > 0)
    report.warn(
      at('errorLimit'),
      'A share of dirty records is read as none: the first fails the run.',
      'Give "record".',
    )
  return strategy === 'ZeroTolerance' ? undefined : record || undefined
}
