import { createHash } from 'node:crypto'
import { stringifyJson } from '../../json/stringify'
import type { Json } from '../../json/value'
import { requestKeys, ruleKeys } from '../../model/schema/request'
import type { Base } from '../http/base'
import type { Asking } from '../tap'

const NO_BASE: Base = { isWritten: true, headers: {}, query: [], vars: {} }
const DIFFERS_EACH_TIME = /\$(now|millis|random|shuffle|uuid)\b/

/** The same for two requests that would be the same on the wire. It takes no signing in to work out. */
export async function requestKeyOf({ plan, scope, position }: Asking): Promise<string> {
  const { call, connection } = plan
  const written = JSON.stringify(Object.entries(call).filter(([key]) => key in requestKeys))
  const draft = DIFFERS_EACH_TIME.test(written)
    ? undefined
    : await plan
        .drafter(
          scope,
          position,
        )(NO_BASE)
        .catch(() => undefined)
  const { item, parent, since, window, vars, params, secrets } = scope
  const facts = [position.value, position.link?.link, item, parent, since, window, vars, call.paginate?.size]
  const request = draft ?? [written, stringifyJson(facts.map((fact) => fact ?? null) as Json)]
  const way = Object.entries(connection.parts.config).filter(([key]) => !(key in ruleKeys || key === 'syncs'))
  return createHash('sha256')
    .update(JSON.stringify([request, way, call.poll?.until, stringifyJson([params, secrets] as Json)]))
    .digest('base64')
}
