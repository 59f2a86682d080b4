import * as z from 'zod'
import type { KeyPath } from '../../errors'
import { credential, headerName, template } from '../values'
import { secretEncoding } from './jwt'

/** One pair of braces, since two make a template. */
export const PLACEHOLDER = /(?<!\{)\{(\w+(?::[\w-]+)?)\}/

const PARTS = ['method', 'url', 'host', 'path', 'query', 'target', 'body', 'timestamp', 'nonce'] as const
export type RequestPart = (typeof PARTS)[number]

const algorithm = z.enum(['sha256', 'sha512', 'sha384', 'sha1', 'md5']).default('sha256')

export const hmac = z
  .strictObject({
    type: z.literal('hmac'),
    secret: credential.describe('The shared secret.'),
    secretEncoding,
    algorithm: algorithm.describe('The hash function of the HMAC.'),
    encoding: z.enum(['hex', 'HEX', 'base64', 'base64url']).default('hex').describe('How the signature is written.'),
    message: template.describe(
      `What is signed: text with ${PARTS.map((part) => `{${part}}`).join(', ')}, {bodyHash} and {header:NAME}.`,
    ),
    headers: z.record(headerName, template).optional().describe('Headers to add, such as X-Signature: "{signature}".'),
    query: z.record(z.string(), template).optional().describe('Query parameters to add, with the same placeholders.'),
    body: z.record(z.string(), template).optional().describe('Fields to add to a form or JSON body, likewise.'),
    timestamp: z
      .enum(['seconds', 'milliseconds', 'iso', 'http'])
      .default('seconds')
      .describe('How {timestamp} is written.'),
    nonce: z.enum(['uuid', 'increasing']).default('uuid').describe('What {nonce} is: random, or a number that grows.'),
    bodyHash: z
      .strictObject({
        of: template.default('{body}').describe('What is hashed.'),
        algorithm: algorithm.describe('The hash function.'),
        encoding: z.enum(['hex', 'base64', 'binary']).default('hex').describe('How the hash is written.'),
      })
      .optional()
      .describe('What {bodyHash} is. Default: the SHA-256 of the body, in hex.'),
  })
  .superRefine((config, context) => {
    const check = (path: KeyPath, text: string, more: string[]) => {
      const known = [...PARTS, ...more]
      for (const [, name = ''] of text.matchAll(new RegExp(PLACEHOLDER, 'g'))) {
        if (known.includes(name) || name.startsWith('header:')) continue
        const message = `{${name}} cannot be used here: choose from ${known.join(', ')} and header:NAME`
        context.addIssue({ code: 'custom', path: [...path], message })
      }
    }
    check(['message'], config.message, ['bodyHash'])
    check(['bodyHash', 'of'], config.bodyHash?.of ?? '', [])
    const fields = (['headers', 'query', 'body'] as const).flatMap((place) =>
      Object.entries(config[place] ?? {}).map(([name, text]) => ({ path: [place, name], text })),
    )
    for (const { path, text } of fields) check(path, text, ['bodyHash', 'signature'])
    if (!fields.some(({ text }) => text.includes('{signature}')))
      context.addIssue({ code: 'custom', message: 'put "{signature}" in one of "headers", "query" or "body"' })
  })
  .meta({ title: 'HMAC signature' })
