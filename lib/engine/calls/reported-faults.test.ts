import { describe, expect, test } from 'vitest'
import { answer, serve } from '../../../test/api'
import { failureOf, load } from '../../../test/load'

describe('a GraphQL error', () => {
  const call = { json: { query: '{ items { id } }' }, records: '/data/items' }
  const cost = { requestedQueryCost: 60, throttleStatus: { currentlyAvailable: 50, restoreRate: 100 } }
  const throttled = { message: 'Throttled', extensions: { code: 'THROTTLED' } }

  test.each([
    { errors: [throttled], extensions: { cost } },
    { errors: [{ message: 'API rate limit exceeded', type: 'RATE_LIMITED' }] },
  ])('about the rate is waited out, and uses no retry (%#)', async (refusal) => {
    const api = await serve(({ number }) => (number === 1 ? refusal : { data: { items: [{ id: 1 }] } }))
    expect(await load(api.url, { retries: 0 }, call)).toMatchObject({ ids: [1], retries: 1 })
  })

  test('about anything else fails at once, even beside one about the rate', async () => {
    const api = await serve(() => ({ errors: [throttled, { message: 'Access denied' }] }))
    expect(await failureOf(load(api.url, {}, call))).toMatch(/error inside a successful response/)
    expect(api.requests).toHaveLength(1)
  })
})

describe('a SOAP fault', () => {
  const namespaces = Array.from({ length: 20 }, (_, n) => `xmlns:n${n}="http://schemas.example.com/2024/${n}"`).join(
    ' ',
  )
  const faulty = (status, fault) =>
    serve(() =>
      answer(
        status,
        `<s:Envelope xmlns:s="urn:s" ${namespaces}><s:Body><s:Fault>${fault}</s:Fault></s:Body></s:Envelope>`,
        {
          'content-type': 'text/xml',
        },
      ),
    )

  test.each([
    [500, '<faultcode>s:Client</faultcode><faultstring>No such page</faultstring>', 1],
    [
      500,
      '<s:Code><s:Value>s:Sender</s:Value></s:Code><s:Reason><s:Text xml:lang="en">No such page</s:Text></s:Reason>',
      1,
    ],
    [200, '<faultcode>s:Server</faultcode><faultstring>No such page</faultstring>', 1],
    [500, '<faultcode>s:Server</faultcode><faultstring>No such page</faultstring>', 2],
  ])('gives its reason, and is tried again only if the server may recover (%#)', async (status, fault, requests) => {
    const api = await faulty(status, fault)
    expect(await failureOf(load(api.url, { retries: 1 }))).toMatch(/It says: No such page/)
    expect(api.requests).toHaveLength(requests)
  })
})

test('a 404 for a path with an escaped slash says how to leave the slash as it is', async () => {
  const api = await serve(({ url }) => (url === '/repos/acme/shop' ? [{ id: 1 }] : answer(404)))
  const loadAt = (path) => load(api.url, { params: { repo: 'acme/shop' } }, { path })
  expect(await failureOf(loadAt('/repos/{{ params.repo }}'))).toContain('$raw(')
  expect(await failureOf(loadAt('/other'))).not.toContain('$raw(')
  expect((await loadAt('/repos/{{ $raw(params.repo) }}')).ids).toEqual([1])
})
