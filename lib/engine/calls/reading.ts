import { readsRecords } from '../../model/all-calls'
import type { Call } from '../../model/schema/call'
import type { RecordsConfig } from '../../model/schema/format'
import type { Reading } from '../decode/reader'

/** How a call's responses are read. `rules` are the connection's, which may look at them too. */
export function readingOf(call: Call, rules: object = {}, takesSpans = false): Reading {
  const { format, charset, lenient, csv, xml, unzip, records = '', table, extract } = call
  const { path = '', keyAs, zip, aroundAs }: RecordsConfig = typeof records === 'string' ? { path: records } : records
  const texts = JSON.stringify([rules, call])
  const looks = readsRecords(call) || extract || /\bresponse\b(?!\.(status|headers|extension))/.test(texts)
  // A file that is only kept is not even unpacked.
  if (!looks) return { format: 'binary', charset }
  const batchesAt = readsRecords(call) && !keyAs && !zip && !aroundAs ? path : undefined
  const infersColumns = table !== undefined && !table.columns
  const isLazy = takesSpans && infersColumns && !readsWholeRecords(call)
  return { format, charset, lenient, csv, xml, unzip, batchesAt, infersColumns, isLazy }
}

/** To copy a record without some fields, or to take its digest. */
function readsWholeRecords({ table, incremental }: Call): boolean {
  const isDigested = incremental !== undefined && table?.key.length === 0
  return isDigested || table?.write === 'patch' || (table?.drop ?? table?.children) !== undefined
}
