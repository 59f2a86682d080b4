import { isUtf8 } from 'node:buffer'
import { textOf } from '../../json/stringify'
import type { Json, JsonObject } from '../../json/value'
import type { Call } from '../../model/schema/call'
import type { Reply } from '../decode/reply'
import { Source } from '../decode/source'
import { charsetOf } from '../decode/text'
import type { Scope } from '../expression/evaluate'
import { renderText } from '../expression/render'
import { hrefOf } from '../http/address'
import { mediaTypeOf } from '../http/message'
import type { Masker } from '../masker'
import type { RawFile } from '../sink'

const EXTENSIONS = /json|xml|csv|html|pdf|zip|png|jpeg|gif|plain/

/** A response as a file. The name is masked here, and made safe and unique by whoever stores it. */
export async function rawFileOf({ file }: Call, reply: Reply, scope: Scope, masker: Masker): Promise<RawFile> {
  const { request, headers, body } = reply.response
  const contentType = mediaTypeOf(headers)
  const template = typeof file === 'object' ? file.name : typeof file === 'string' ? file : undefined
  // Only the template's own text makes folders. A secret is masked first, while it can still be recognised.
  const asOnePart = (value: Json) => masker.mask(textOf(value ?? '')).replaceAll('/', '_')
  const name =
    template === undefined
      ? defaultName(masker.mask(request.address.path), contentType)
      : await renderText(
          template,
          { ...scope, response: Object.assign(reply.forScope, { extension: extensionOf(contentType) }) },
          asOnePart,
        )
  return { name: masker.mask(name), url: masker.mask(hrefOf(request.address)), status: reply.status, contentType, body }
}

function defaultName(path: string, contentType: string): string {
  const stem = path.split('/').filter(Boolean).join('_') || 'response'
  return /\.[a-z][a-z0-9]{1,6}$/i.test(stem) ? stem : `${stem}.${extensionOf(contentType)}`
}

function extensionOf(contentType: string): string {
  const kind = /ndjson|jsonl/.test(contentType)
    ? 'ndjson'
    : /gzip/.test(contentType)
      ? 'gz'
      : EXTENSIONS.exec(contentType.replace(/.*\+/, '').replace(/^.*openxml.*/, ''))?.[0]
  return kind === 'plain' ? 'txt' : (kind ?? 'bin')
}

/** A response as one record, for a table of raw responses. */
export function rawRecordOf({ name, url, status, contentType }: RawFile, reply: Reply): JsonObject {
  return { name, url, status, content_type: contentType, ...bodyOf(reply) }
}

/** Bytes that are not text would be spoiled by a text column. */
function bodyOf(reply: Reply): JsonObject {
  const { body, headers } = reply.response
  const source = new Source(body, charsetOf(headers))
  const isText = !/^utf-?8$/i.test(source.charset) || isUtf8(body.bytes)
  const text = isText ? source.text : undefined
  return text === undefined || text.includes('\0')
    ? { body: null, body_base64: body.bytes.toString('base64') }
    : { body: text }
}
