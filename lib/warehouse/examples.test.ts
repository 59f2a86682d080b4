import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { answer, serve } from '../../test/api'
import { useWarehouse } from '../../test/warehouse'
import { parseSource } from '../model/parse'
import { runSync } from './run-sync'

const newSource = useWarehouse()

async function runExample(name, sync, handler) {
  const { pool, rows } = await newSource()
  const api = await serve(handler)
  const file = parseSource(readFileSync(`examples/${name}`, 'utf8'), name)
  await runSync(pool, file, sync, { secrets: { token: 'a-token', key: 'a-key' }, params: { url: api.url } })
  return { rows, requests: api.requests }
}

test('the GraphQL example follows its cursor, and fails on errors', async () => {
  const { rows, requests } = await runExample('graphql.yaml', 'issues', ({ number }) => {
    const nodes = [{ number, title: 'A title', author: number === 1 ? null : { login: 'octo' } }]
    return {
      data: { repository: { issues: { nodes, pageInfo: { endCursor: `c${number}`, hasNextPage: number < 2 } } } },
    }
  })
  const variables = { owner: 'nodejs', name: 'undici' }
  expect(requests.map(({ body }) => JSON.parse(body).variables)).toEqual([variables, { ...variables, after: 'c1' }])
  expect(await rows('SELECT number, author_login FROM tracker.issues ORDER BY 1')).toEqual(['1|NULL', '2|octo'])
  const broken = () => ({ data: { repository: null }, errors: [{ message: 'No such repository' }] })
  await expect(runExample('graphql.yaml', 'issues', broken)).rejects.toThrow('No such repository')
})

test('the SOAP example escapes its body, and reads whatever prefix the server uses', async () => {
  const { rows, requests } = await runExample('soap.yaml', 'orders', ({ body }) => {
    const page = /<Page>(\d+)</.exec(body)[1]
    const orders = `<Orders><Order Id="${page}"><Total currency="EUR">9.50</Total></Order></Orders>`
    const result = `<ListOrdersResponse xmlns="urn:orders"><PageCount>2</PageCount>${orders}</ListOrdersResponse>`
    const xml = `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>${result}</s:Body></s:Envelope>`
    return answer(200, xml, { 'content-type': 'text/xml' })
  })
  expect(requests[0]).toMatchObject({ method: 'POST', body: expect.stringContaining('Smith &amp; Sons') })
  expect(await rows('SELECT id, total, total_currency FROM erp.orders ORDER BY 1')).toEqual([
    '1|9.50|EUR',
    '2|9.50|EUR',
  ])
})
