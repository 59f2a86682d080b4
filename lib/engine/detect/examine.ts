// From one response to all four verdicts.
import { isObject } from '../../json/value'
import type { Call } from '../../model/schema/call'
import { recordsOf } from '../calls/records'
import type { Reply } from '../decode/reply'
import { applyEdits, isPosition, nounsOf, PAGE_PARAM, slotsOf } from './clues'
import { factsOf, signsIn } from './facts'
import { detectIncremental } from './incremental'
import { detectKey, identifierOf } from './key'
import { detectPaging, type Paging } from './paging'
import type { Prober, Seen } from './prober'
import { type Detection, type Edit, sure, unsure } from './proposal'
import { identifyBy } from './prove-paging'
import { detectRecords } from './records'

/** `prober` is given only if the request may be sent again. */
export async function examine(
  pasted: Call,
  reply: Reply,
  table: string | undefined,
  prober?: Prober,
): Promise<Omit<Detection, 'requests'>> {
  const records = detectRecords(reply.body, pasted.path ?? '')
  // The rest is about the records that the user chose, if they did.
  const choice = pasted.records === undefined ? records.proposal?.edits : []
  if (!choice) {
    const later = unsure('Choose the records first.', [])
    return { records, paginate: later, key: later, incremental: later }
  }
  const chosen = applyEdits(pasted, choice)
  const recordsPath = typeof chosen.records === 'string' ? chosen.records : (chosen.records?.path ?? '')
  const isLone = typeof chosen.records === 'string' && isObject(reply.select(recordsPath)) && !reply.untyped
  const asker = isLone ? undefined : prober
  const { sample, rewind } = await firstPageOf(chosen, { reply, records: recordsOf(reply, chosen.records) }, asker)
  const call = applyEdits(chosen, rewind)

  const nouns = [...nounsOf(recordsPath).slice(0, 1), ...nounsOf(call.path ?? '').slice(0, 1)]
  const identifier = identifierOf(sample.records, nouns)
  const around = signsIn(sample.reply, isLone ? sample.records[0] : undefined)
  // The fields of records that are keyed by id are not the envelope's.
  const signs = around.filter(
    ({ place }) => typeof chosen.records === 'string' || !place.startsWith(recordsPath || '/'),
  )
  const facts = factsOf(signs, sample.records.length)
  const evidence = {
    call,
    slots: slotsOf(pasted),
    signs,
    facts,
    link: sample.reply.header('link'),
    recordsPath,
    identifier,
    lastRecord: sample.records.at(-1),
  }
  const { verdict, further }: Paging =
    isLone && !facts.more
      ? {
          verdict: {
            ...sure('likely', {
              summary: 'One page holds everything',
              reason: 'The response is one record.',
              edits: [],
            }),
            onePage: true,
          },
          further: [],
        }
      : await detectPaging(evidence, sample, rewind, asker)
  const key = detectKey([...sample.records, ...further], nouns, table)
  const hasKey = key.proposal !== undefined || Boolean(call.table?.key?.length)
  const trying = asker && { prober: asker, identify: identifyBy(identifier) }
  return {
    records,
    paginate: verdict,
    key,
    incremental: await detectIncremental(call, sample.records, { nouns, hasKey }, trying),
  }
}

/** A request that was copied from page 3 would skip two pages. */
async function firstPageOf(call: Call, sample: Seen, prober?: Prober): Promise<{ sample: Seen; rewind: Edit[] }> {
  const positions = slotsOf(call).filter(isPosition)
  const removals = positions.map(({ path }) => ({ path }))
  if (positions.length === 0 || !prober) return { sample, rewind: removals }
  // Some APIs insist on the parameter.
  const from = (page: number) => positions.map(({ path, name }) => ({ path, value: PAGE_PARAM.test(name) ? page : 0 }))
  for (const rewind of [removals, from(0), from(1)]) {
    const edits = rewind.map((edit: Edit) =>
      edit.value === undefined || edit.path[0] === 'json' ? edit : { ...edit, value: String(edit.value) },
    )
    const first = await prober.attempt(applyEdits(call, edits))
    if (first?.records.length) return { sample: first, rewind: edits }
  }
  return { sample, rewind: [] }
}
