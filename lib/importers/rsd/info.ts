// What `api:info` declares: the table, its columns and its inputs.
import type { Place } from '../../model/errors'
import { descendantsOf, type Element } from './markup'
import { refusal, tooMuch } from './refusals'

const MOST_COLUMNS = 1500

export interface Declared {
  name: string
  place: Place
  /** Its attributes by lower-case name, with no prefix: `type`, `xpath`, `key`, `default`. */
  traits: Map<string, string>
}

export interface Info {
  title?: string
  description?: string
  columns: Declared[]
  /** Where `rows@next` is in a response, if it is declared as a column. */
  nextPath?: string
  /** By lower-case name. */
  columnsByName: Map<string, Declared>
  inputs: Map<string, Declared>
}

export const isOn = (text: string | undefined) => /^\s*(true|yes|1)\s*$/i.test(text ?? '')
export const pathOf = ({ name, traits }: Declared) => traits.get('xpath')?.trim() || name

export function readInfo(info: Element | undefined): Info {
  const declared = (kind: string) => (info ? descendantsOf(info) : []).filter(({ name }) => name === kind).map(read)
  const byName = (list: Declared[]) => new Map(list.toReversed().map((each) => [each.name.toLowerCase(), each]))
  const isToken = ({ name }: Declared) => name.toLowerCase() === 'rows@next'
  const attrs = declared('attr')
  const columns = attrs.filter((each) => !isToken(each))
  if (columns.length > MOST_COLUMNS) throw tooMuch(`The table has more than ${MOST_COLUMNS} columns`, info?.place)
  const text = (name: string) => info?.attributes.get(name)?.trim() || undefined
  return {
    title: text('title'),
    description: text('desc') ?? text('description'),
    columns,
    nextPath: attrs.find(isToken)?.traits.get('xpath'),
    columnsByName: byName(columns),
    inputs: byName(declared('input')),
  }
}

function read({ name: tag, attributes, place }: Element): Declared {
  const traits = new Map([...attributes].map(([name, value]) => [name.replace(/^\w+:/, ''), value]))
  const name = traits.get('name')?.trim()
  if (!name) throw refusal(place, `This <${tag}> has no name.`, 'Give it one, as in name="id".')
  return { name, place, traits }
}
