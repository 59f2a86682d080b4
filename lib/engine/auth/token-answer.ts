// Token endpoints stray from RFC 6749 in how they answer, and a rotated refresh token has to be found all the same.
import { Readable } from 'node:stream'
import { fieldOf, isObject, type Json, listOf } from '../../json/value'
import { Reply } from '../decode/reply'
import { Body } from '../http/body'
import type { Masker } from '../masker'

/** Some answer with a form, under any content type. */
export async function asJson(reply: Reply, masker: Masker): Promise<Reply> {
  if (!/^\w+=\S*$/.test(reply.text.trim())) return reply
  const json = JSON.stringify(Object.fromEntries(new URLSearchParams(reply.text.trim())))
  const headers = { ...reply.response.headers, 'content-type': 'application/json' }
  const body = await Body.receive(Readable.from(Buffer.from(json)))
  const converted = new Reply({ ...reply.response, headers, body }, masker)
  converted.hideTokens()
  return converted
}

/** A field beside the token, or else wherever it is, since "tokenPath" may be wrong. */
export function besideToken(reply: Reply, tokenPath: string, name: string): Json | undefined {
  const names = [name, name.replace(/_(.)/, (_, letter) => letter.toUpperCase())]
  const beside = /\w$/.test(tokenPath) ? names.map((key) => reply.select(tokenPath.replace(/\w+$/, key))) : []
  return beside.find((value) => value != null) ?? nearestField(reply.body, names)
}

function nearestField(body: Json | undefined, names: string[]): Json | undefined {
  for (let level = listOf(body).filter(isObject); level.length > 0; ) {
    const [found] = level.flatMap((object) => names.flatMap((name) => fieldOf(object, name) ?? []))
    if (found !== undefined) return found
    level = level.flatMap((object) => Object.values(object).flatMap(listOf)).filter(isObject)
  }
}
