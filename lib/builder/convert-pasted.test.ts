import { expect, test } from 'vitest'
import { apiText, get, syncText } from '../../test/magritte'
import { parseSource } from '../model/parse'
import { convertPasted } from './convert-pasted'

const DRAFT = `name: shop # ours
url: https://shop.test
syncs:
  imported:
    calls: [{ path: /kept }]
`

test("a pasted sync joins the draft's, on the draft's connection", async () => {
  const { text, syncs } = await convertPasted(DRAFT, syncText([get('/old')]), [])
  expect(syncs).toEqual(['imported_2'])
  expect(text).toContain('name: shop # ours\nurl: https://shop.test\nsyncs:')
  expect(Object.keys(parseSource(text, 'shop.yaml').source.syncs)).toEqual(['imported', 'imported_2'])
})

test('a pasted source gives the connection, and its credential replaces no stored secret', async () => {
  const pasted = apiText('https://other.test', { headers: { Authorization: 'Bearer written-out' } })
  const { text, secrets } = await convertPasted(DRAFT, pasted, ['authorization'])
  expect(secrets).toEqual({ authorization_2: 'written-out' })
  const { url, headers } = parseSource(text, 'shop.yaml').source
  expect([url, headers.Authorization]).toEqual(['https://other.test', 'Bearer {{ secrets.authorization_2 }}'])
})

test('what cannot be converted says why', async () => {
  await expect(convertPasted(DRAFT, 'restCalls: 5\ntype: rest-source-adapter2', [])).rejects.toThrow('restCalls')
  await expect(convertPasted('a: [', syncText([get('/old')]), [])).rejects.toThrow('already broken')
})
