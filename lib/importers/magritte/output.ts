// What becomes of a call's responses: files, or rows of one table.
import type { Locate } from '../../model/source-file'
import { isCredentialName } from '../credential-names'
import { from } from '../origins'
import { invoke, literal, quote, slot } from '../templates'
import { assign } from './assignments'
import { type Context, read, withAlias } from './context'
import type { Assignment } from './extractors'
import type { Call } from './schema/calls'
import { PLACEHOLDER, templateOf, variablesIn } from './text'
import { Variables } from './variables'

const TIMESTAMP = slot(invoke('formatDate', 'run.time', quote('yyyyMMdd-HHmmss')))

/** A file is named after the extractors have run. This keeps, for its name, the values that were sent. */
export function keepSentValues(outer: Context, call: Call, at: Locate): { context: Context; copies: Assignment[] } {
  let context = outer
  const copies = variablesIn(call.filename ?? '').flatMap((name) => {
    if (!context.variables.isSetEarlier(name) || !isExtracted(context, name, at)) return []
    const sent = Variables.helper(`${name}_sent`)
    const copy = assign(context, sent, slot(read(context, name, at('filename'))), {
      place: at('filename'),
      kind: 'any',
    })
    context = withAlias(context, name, `vars.${context.variables.identifierOf(sent)}`)
    return copy
  })
  return { context, copies }
}

export function fileOf(context: Context, call: Call, sourceName: string, at: Locate): unknown {
  const { sync } = context
  if (!sync || call.saveResponse === false) return undefined
  if (sync.config.oneFilePerResponse === false) {
    const table = { name: sync.name, columns: { row: { path: '/body', type: 'text' } } }
    return from(sync.at('oneFilePerResponse'), { table })
  }
  const type = sync.config.outputFileType?.replace(/^\./, '')
  const name = call.filename ?? defaultName(context, call, sourceName, at)
  const written = type ? new RegExp(`\\.${type.replace(/\W/g, '\\$&')}$`, 'i') : /\.[a-z][a-z0-9]{1,6}$/i
  const extension = written.exec(name)?.[0] ?? (type ? `.${literal(type)}` : `.${slot('response.extension')}`)
  const stem = templateOf(context, name.replace(written, ''), at('filename'))
  return from(at('filename'), `${stem}${call.addTimestampToFilename === false ? '' : `_${TIMESTAMP}`}${extension}`)
}

function isExtracted({ variables }: Context, name: string, at: Locate): boolean {
  return variables.writesOf(name, at('extractor').path).length > 0
}

/** The source, the path and the parameters, but for secrets and for tokens that the response replaces. */
function defaultName(context: Context, { path = '', parameters = {} }: Call, sourceName: string, at: Locate): string {
  const isFit = (variable?: string) =>
    variable !== undefined && context.variables.isSetEarlier(variable) && !isExtracted(context, variable, at)
  const [place = '', query = ''] = path.split(/\?(.*)/s)
  const written = query.split('&').map((pair) => pair.split(/=(.*)/s, 2))
  const pairs = Object.entries({ ...Object.fromEntries(written), ...parameters }).filter(
    ([name, value]) =>
      typeof value === 'string' &&
      !isCredentialName(name) &&
      [...value.matchAll(PLACEHOLDER)].every(([, each]) => isFit(each)),
  )
  const whole = [
    sourceName,
    place.replace(PLACEHOLDER, (all, variable) => (isFit(variable) ? all : '')),
    ...pairs.flat(),
  ].join('_')
  return whole.replace(/(\{%.*?%\})|[^\p{L}\p{N}.{-]+|\{/gu, (_, variable) => variable ?? '_').replace(/_$/, '')
}
