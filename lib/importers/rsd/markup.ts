// Reads API Script as its authors write it: raw ampersands, undeclared prefixes, any letter case.
import { Parser } from 'htmlparser2'
import type { Place } from '../../model/errors'
import type { InputFile } from '../importer'
import { refusal, tooMuch } from './refusals'

const MOST_DEPTH = 64
const MOST_ELEMENTS = 20_000
const TOO_MANY = `The file has more than ${MOST_ELEMENTS} elements`

export interface Element {
  /** In lower case, with `api:` for either prefix. */
  name: string
  /** By lower-case name. */
  attributes: Map<string, string>
  children: Element[]
  /** What stands between its tags. */
  text: string
  place: Place
}

export const isKeyword = ({ name }: Element) => name.startsWith('api:')
export const descendantsOf = ({ children }: Element): Element[] =>
  children.flatMap((child) => [child, ...descendantsOf(child)])

/** These hold nothing, so a forgotten slash must not make them swallow what follows. */
function isVoid({ name, attributes }: Element): boolean {
  return /^(attr|input|output)$/.test(name) || (name === 'api:set' && attributes.has('value'))
}

export function readMarkup(file: InputFile): Element {
  const text = file.text.replace(/\r\n?/g, '\n')
  let [line, counted, elements] = [1, 0, 0]
  function placeAt(index: number): Place {
    for (; counted < index; counted++) if (text[counted] === '\n') line++
    return { file: file.name, line, path: [] }
  }
  const root: Element = { name: '', attributes: new Map(), children: [], text: '', place: placeAt(0) }
  if (text.includes('\0')) throw refusal(root.place, 'This is not UTF-8 text.', 'Save it with the encoding UTF-8.')
  if (text.split('<', 3 * MOST_ELEMENTS).length === 3 * MOST_ELEMENTS) throw tooMuch(TOO_MANY, root.place)
  const open = [{ element: root, holder: root, start: 0, depth: 0 }]
  const top = () => open.at(-1) as (typeof open)[number]

  const handlers: ConstructorParameters<typeof Parser>[0] = {
    onopentag(tag, attributes) {
      const place = placeAt(parser.startIndex)
      const element = { ...root, name: tag, attributes: new Map(Object.entries(attributes)), text: '', place }
      element.children = []
      const { holder, depth } = top()
      if (++elements > MOST_ELEMENTS) throw tooMuch(TOO_MANY, place)
      if (depth >= MOST_DEPTH) throw tooMuch(`Elements are nested more than ${MOST_DEPTH} deep`, place)
      checkQuotes(element)
      holder.children.push(element)
      const inner = isVoid(element) ? { holder, depth } : { holder: element, depth: depth + 1 }
      open.push({ element, start: parser.endIndex + 1, ...inner })
    },
    ontext(piece) {
      top().element.text += piece
    },
    onclosetag(_, isImplied) {
      const { element, start } = open.pop() as (typeof open)[number]
      if (isImplied && text[start - 2] !== '/' && isKeyword(element) && !isVoid(element))
        throw refusal(element.place, `<${element.name}> is never closed.`, 'Close it, or check that the file is whole.')
      // An XML request body is written as markup.
      if (element.name.startsWith('api:set') && element.children.length > 0)
        element.text = text.slice(start, parser.startIndex).replace(/<\/(?:api|rsb):setc?\s*>?$/i, '')
    },
    onprocessinginstruction(name, data) {
      if (name !== '!entity' && !/<!entity/i.test(data)) return
      throw refusal(placeAt(parser.startIndex), 'The file declares an entity.', 'Write its text where it is used.')
    },
  }
  const parser: Parser = new Parser(handlers, { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true })
  // A keyword may be opened with one prefix and closed with the other. Both have the same length.
  parser.end(text.replace(/(<\/?)rsb:/gi, '$1api:'))
  return root
}

/** A quote inside a value ends it early, and the rest reads as attributes. */
function checkQuotes(element: Element): void {
  const names = [...element.attributes.keys()]
  const stray = isKeyword(element) && element.name !== 'api:info' && !element.attributes.has('desc')
  if (!stray || names.every((name) => /^[\w:.-]+$/.test(name))) return
  const message = `A quote is missing, or stands inside a value, in <${element.name}>.`
  throw refusal(element.place, message, 'Write a quote inside a value as &quot;.')
}
