// A job's script, in the form with `steps` or the older one with `job.content`.
import { stringifyJson } from '../../json/stringify'
import { isObject } from '../../json/value'
import { suggest } from '../../model/nearest'
import type { Report } from '../report'
import type { Node } from './nodes'
import { elementsOf, partOf, textAt, type Written } from './read-json'
import * as schema from './schema'

export interface Job {
  name: string
  reader: Written<schema.Reader>
  /** Missing for a reader step that is given alone. */
  writer?: Written<schema.Writer>
  setting: Written<schema.Setting>
  node?: Node
}

interface Step {
  kind: string
  category: string
  written: Written
}

const MOST_STEPS = 20
const LONGEST_STEP = 200_000
const MOST_PARTS = 2000

export function stepsOf(script: Written): Step[] {
  const listed = 'stepType' in Object(script.value) ? [script] : elementsOf(partOf(script, 'steps'))
  const older = [...elementsOf(partOf(script, 'job', 'content')), partOf(script, 'configuration')]
  return [
    ...listed.map((written, index) => ({
      kind: textAt(written, 'stepType').toLowerCase(),
      category: textAt(written, 'category').toLowerCase() || (index === 0 ? 'reader' : 'writer'),
      written,
    })),
    ...older.flatMap((content) =>
      ['reader', 'writer', 'transformer'].flatMap((category) => {
        const written = partOf(content, category)
        const kind = (textAt(written, 'plugin') || textAt(written, 'name')).toLowerCase().replace(category, '')
        return Object.keys(written.value ?? {}).length > 0 ? { kind: kind || category, category, written } : []
      }),
    ),
  ]
}

export const readsRestApi = (script: Written) =>
  stepsOf(script).some(({ kind, category }) => category === 'reader' && kind === 'restapi')

export function readJob(name: string, script: Written, report: Report): Job | undefined {
  const steps = stepsOf(script)
  const isTooLarge = ({ written }: Step) => {
    const text = stringifyJson(written.value ?? null)
    return text.length > LONGEST_STEP || text.split(/&|\$\{/).length > MOST_PARTS
  }
  const large = steps[MOST_STEPS] ?? steps.find(isTooLarge)
  if (large) {
    const fix = 'A job may have 20 steps, each of 200 kB, with 2,000 parameters and variables.'
    return report.refuse(large.written.at(), 'This job is too large.', fix)
  }
  const [reader, writer] = ['reader', 'writer'].map((wanted) => steps.find(({ category }) => category === wanted))
  if (!reader) return report.refuse(script.at(), 'This job has no reader.', 'Copy the whole of its script.')
  if (reader.kind !== 'restapi')
    return report.refuse(reader.written.at(), `This job reads from ${reader.kind}.`, 'Import only RestAPI jobs.')
  for (const { kind, written } of steps.filter((step) => step !== reader && step !== writer))
    report.omit(written.at(), `The step "${kind}" is left out.`, 'Say what it does with "filter" and "columns".')
  if (writer?.kind === 'restapi')
    report.omit(writer.written.at(), 'This job writes to an API, and Inlet writes to tables.')

  const parameter = partOf(reader.written, 'parameter')
  if (['requestMode', 'strategy'].some((key) => partOf(parameter, key).value !== undefined))
    return report.refuse(
      parameter.at(),
      'This "restapireader" has "requestMode" or "strategy": it is not DataWorks\'s.',
    )
  const read = report.check(schema.reader, parameter)
  for (const key of Object.keys(read?.value ?? {})
    .filter((key) => !schema.READER_KEYS.includes(key))
    .slice(0, 20))
    report.omit(parameter.at(key), `The setting "${key}" is unknown, and left out.`, suggest(key, schema.READER_KEYS))

  const holder = ['job', 'configuration'].map((key) => partOf(script, key)).find(({ value }) => isObject(value))
  const orEmpty = (written: Written) => ({ ...written, value: written.value ?? {} })
  const setting = report.check(schema.setting, orEmpty(partOf(holder ?? script, 'setting')))
  const written = writer && report.check(schema.writer, orEmpty(partOf(writer.written, 'parameter')))
  return read && setting && { name, reader: read, writer: written, setting }
}
