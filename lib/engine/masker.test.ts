import { generateKeyPairSync } from 'node:crypto'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InletError } from '../model/errors'
import { MASK, Masker } from './masker'

function maskerOf(...secrets: string[]) {
  const masker = new Masker()
  for (const secret of secrets) masker.add(secret)
  return masker
}

const json = (text: string) => JSON.stringify(text).slice(1, -1)
const form = (text: string) => new URLSearchParams({ a: text }).toString().slice(2)
const html = (text: string) =>
  text.replace(/[&<>"]/g, (c) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' }[c]};`)
const ENCODINGS: Record<string, (text: string) => string> = {
  plain: (text) => text,
  url: encodeURIComponent,
  'url in lower case': (text) => encodeURIComponent(text).replace(/%../g, (code) => code.toLowerCase()),
  form,
  'form twice': (text) => form(form(text)),
  json,
  'json twice': (text) => json(json(text)),
  'json in ASCII': (text) =>
    json(text)
      .replaceAll('/', '\\/')
      .replace(/[^ -~]|[<>&]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`),
  'json in a url': (text) => encodeURIComponent(json(text)),
  'json in html': (text) => html(json(text)),
  html,
  'html twice': (text) => html(html(text)),
  'html by number': (text) => text.replace(/[^a-z0-9]/giu, (c) => `&#${c.codePointAt(0)};`),
  hex: (text) => Buffer.from(text).toString('hex'),
}

const characters = fc.oneof(fc.string({ minLength: 1, maxLength: 1 }), fc.constantFrom(...'é密🔑\n\t"\\/%&+ '))
const secrets = fc
  .oneof(
    fc.string({ unit: characters, minLength: 3, maxLength: 30 }),
    fc.string({ unit: characters, minLength: 130, maxLength: 300 }),
  )
  .map((text) => `s${text}t`)
const runs = { seed: 1, numRuns: 8 }

test('a secret is masked whole, in every encoding, and nothing else is', () => {
  fc.assert(
    fc.property(secrets, (secret) => {
      const masker = maskerOf(secret)
      for (const [name, encode] of Object.entries(ENCODINGS)) {
        expect(masker.mask(`before ${encode(secret)} after`), name).toBe(`before ${MASK} after`)
      }
    }),
    runs,
  )
})

test('a secret is masked wherever it falls inside base64', () => {
  fc.assert(
    fc.property(secrets, (secret) => {
      const masker = maskerOf(secret)
      for (const before of ['', 'u:', 'abc:']) {
        const bytes = Buffer.from(`${before}${secret}!`)
        for (const text of [bytes.toString('base64'), bytes.toString('base64url'), form(bytes.toString('base64'))]) {
          expect(masker.mask(text).replace(/%../g, '=')).toMatch(new RegExp(`^.{0,6}${MASK}.{0,5}$`))
        }
      }
    }),
    runs,
  )
})

const pem = String(
  generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' }),
).trim()

test.each([
  ['a PEM key', pem],
  ['a service account', JSON.stringify({ type: 'service_account', id: 'x'.repeat(200), private_key: pem })],
  ['a keystore', Buffer.from(pem.repeat(10)).toString('base64')],
])('%s is masked to its end', (_, secret) => {
  const masker = maskerOf(secret)
  for (const encode of [json, form, html]) expect(masker.mask(`[${encode(secret)}]`)).toBe(`[${MASK}]`)
})

test('a key is masked with other line ends, or cut short', () => {
  expect(maskerOf(pem).mask(pem.replaceAll('\n', '\r\n'))).toBe(MASK)
  expect(maskerOf(pem.replaceAll('\n', '\r\n')).mask(pem)).toBe(MASK)
  expect(maskerOf(pem).mask(`"${json(pem).slice(0, 700)}"`)).toBe(`"${MASK}"`)
})

test('a short secret is masked only where it stands alone', () => {
  expect(maskerOf('pin', '').mask('pin=spinning')).toBe(`${MASK}=spinning`)
})

test('a secret that holds another leaves nothing behind', () => {
  expect(maskerOf('hunter2', 'hunter2-and-more').mask('hunter2-and-more hunter2')).toBe(`${MASK} ${MASK}`)
})

test('excerpts, errors and data are masked', () => {
  const masker = maskerOf('hunter2-hunter2')
  expect(masker.excerpt(`${'x'.repeat(292)}hunter2-hunter2`)).not.toContain('hunter')
  const error = new InletError({ code: 'auth', message: 'hunter2-hunter2', fix: 'hunter2-hunter2' })
  expect(masker.maskError(error)).toMatchObject({ code: 'auth', message: MASK, fix: MASK })
  expect(masker.maskAll({ rows: [['hunter2-hunter2', 1, null]] })).toEqual({ rows: [[MASK, 1, null]] })
})

test.each(['{"id":12345,"name":"Ada"},', '\\', '%25'])('10 MB of %s is searched to its end', (unit) => {
  const text = unit.repeat(1e7 / unit.length)
  const masked = maskerOf('/+secret', pem).mask(`${text} /+secret`)
  expect(masked.slice(text.length)).toBe(` ${MASK}`)
})
