import { describe, expect, test } from 'vitest'
import { manifest, option, paginator, runManifest, stream } from '../../../test/airbyte'
import { answer, numbered } from '../../../test/api'

const one = () => ({ data: [{ id: 1 }] })

describe('requests', () => {
  test('settings are parameters with their defaults, and an empty one is not sent', async () => {
    const properties = {
      shop: { type: 'string' },
      status: { type: 'string', default: 'open' },
      tag: { type: 'string' },
      all: { type: 'boolean', default: true },
      kinds: { type: 'array' },
      sort: { type: 'string', enum: ['new'] },
    }
    const request_parameters = Object.fromEntries(
      ['status', 'tag', 'all', 'kinds', 'sort'].map((name) => [name, `{{ config.${name} }}`]),
    )
    request_parameters.tags = "{{ ','.join(config.get('tag', [])) }}"
    const text = manifest(
      [stream('items', { requester: { path: "{{ config['shop'] }}/items", request_parameters } })],
      properties,
      ['shop'],
    )
    const { urls, file, warnings } = await runManifest(one, text, { params: { shop: 'eu/acme', kinds: '["a","b"]' } })
    expect(urls).toEqual(['/v1/eu/acme/items?status=open&all=True&kinds=a&kinds=b'])
    expect(file.source.params).toEqual({ status: 'open', tag: null, all: true, kinds: null, sort: null })
    expect(warnings[0].message).toBe('These parameters need a value: shop.')
  })

  test.each([
    [
      'a map',
      {
        request_body_json: {
          size: '10',
          on: 'True',
          q: { name: '{{ config.name }}', id: '{{ config.id }}', no: '{{ config.no }}' },
        },
      },
    ],
    [
      'the text of a dict',
      { request_body_json: `{'size': 10, "on": True, "q": {"name": "{{ config.name }}", "id": {{ config.id }} }}` },
    ],
    [
      'a typed body',
      {
        request_body: {
          type: 'RequestBodyJsonObject',
          value: { size: 10, on: true, q: "{{ {'name': config.name, 'id': config.id | int} }}" },
        },
      },
    ],
  ])('a JSON body written as %s has native types', async (_, body) => {
    const streams = [stream('items', { requester: { http_method: 'POST', ...body } })]
    const { requests } = await runManifest(one, streams, { params: { name: 'a "b"', id: '7' } })
    expect(JSON.parse(requests[0].body)).toEqual({ size: 10, on: true, q: { name: 'a "b"', id: 7 } })
  })

  test('bases on one host share a connection, with the headers that all calls send', async () => {
    const request_headers = { 'X-Version': '3' }
    const streams = ['a', 'b'].map((name) =>
      stream(name, { requester: { url_base: `https://api.example.com/v1/${name}/`, request_headers } }),
    )
    const { urls, requests, printed } = await runManifest(one, streams)
    expect(urls).toEqual(['/v1/a/a', '/v1/b/b'])
    expect(requests.map(({ headers }) => headers['x-version'])).toEqual(['3', '3'])
    expect(printed.match(/X-Version/g)).toHaveLength(1)
  })
})

describe('paginators', () => {
  const paged = (...args) => [
    stream('items', { requester: { request_parameters: { q: 'x' } }, retriever: paginator(...args) }),
  ]
  const all = numbered(1, 5)
  const sized = { page_size_option: option('n') }

  test('pages end at a short one, and the first has no number unless asked', async () => {
    const handler = ({ query: { p = 1 } }) => (p > 3 ? answer(400) : { data: all.slice(p * 2 - 2, p * 2) })
    const { ids, urls } = await runManifest(
      handler,
      paged({ type: 'PageIncrement', page_size: 2, start_from_page: 1 }, option('p'), sized),
    )
    expect(ids('items')).toEqual([1, 2, 3, 4, 5])
    expect(urls.slice(0, 2)).toEqual(['/v1/items?q=x&n=2', '/v1/items?q=x&p=2&n=2'])
  })

  test('pages said to start at 0 load once from an API that starts at 1', async () => {
    const handler = ({ query: { p = 1 } }) => ({ data: all.slice(p * 2 - 2, p * 2) })
    const { ids } = await runManifest(handler, paged({ type: 'PageIncrement', page_size: 2 }, option('p')))
    expect(ids('items')).toEqual([1, 2, 3, 4, 5])
  })

  test('a size that has the name of the offset does not take its place', async () => {
    const streams = paged({ type: 'OffsetIncrement', page_size: 3 }, option('n'), sized)
    const { ids } = await runManifest(({ query: { n = 0 } }) => ({ data: all.slice(n).slice(0, 2) }), streams)
    expect(ids('items')).toEqual([1, 2, 3, 4, 5])
  })

  test('an offset and a size from the settings go in a nested body', async () => {
    const into = (...field_path) => ({ type: 'RequestOption', inject_into: 'body_json', field_path })
    const strategy = { type: 'OffsetIncrement', page_size: '{{ config.size }}', inject_on_first_request: true }
    const handler = ({ body }) => ({ data: all.slice(JSON.parse(body).page.skip).slice(0, JSON.parse(body).page.take) })
    const { ids, requests } = await runManifest(
      handler,
      paged(strategy, into('page', 'skip'), { page_size_option: into('page', 'take') }),
      { params: { size: '3' } },
    )
    expect(ids('items')).toEqual([1, 2, 3, 4, 5])
    expect([requests[0].method, requests[0].body]).toEqual(['GET', '{"page":{"take":3,"skip":0}}'])
  })

  test.each([
    ["{{ response.get('meta', {}).get('next', {}) }}", "{{ not response.get('meta', {}).get('next', {}) }}"],
    ['{{ response.meta.next }}', undefined],
    ['{{ last_record.id }}', '{{ last_page_size < 2 }}'],
    ["{{ headers['X-Next'] }}", "{{ 'X-Next' not in headers }}"],
    ["{{ headers.link.next.url | regex_search('after=(\\d+)') }}", "{{ 'next' not in headers['link'] }}"],
  ])('the cursor %s', async (cursor_value, stop_condition) => {
    const handler = ({ query }) => {
      const next = Number(query.after ?? 0) + 2
      const headers = next < 5 ? { 'x-next': next, link: `</v1/items?after=${next}>; rel="next"` } : {}
      return answer(200, { data: all.slice(next - 2, next), meta: { next: next < 5 ? next : 0 } }, headers)
    }
    const { ids, urls } = await runManifest(
      handler,
      paged({ type: 'CursorPagination', cursor_value, stop_condition }, option('after')),
    )
    expect(ids('items')).toEqual([1, 2, 3, 4, 5])
    expect(urls).toHaveLength(3)
  })

  test.each(['{{ response.next }}', "{{ headers['link']['next']['url'] }}"])(
    'the link %s keeps the query',
    async (cursor_value) => {
      const next = '/v1/items?after=3&n=9'
      const handler = ({ query }) =>
        query.after
          ? { data: all.slice(3) }
          : answer(200, { data: all.slice(0, 3), next }, { link: `<${next}>; rel="next"` })
      const { ids, urls } = await runManifest(
        handler,
        paged({ type: 'CursorPagination', cursor_value, page_size: 3 }, { type: 'RequestPath' }, sized),
      )
      expect(ids('items')).toEqual([1, 2, 3, 4, 5])
      expect(urls).toEqual(['/v1/items?q=x&n=3', '/v1/items?after=3&n=9&q=x'])
    },
  )
})

test('a link with no slash at its start is joined to the base', async () => {
  const strategy = {
    type: 'CursorPagination',
    cursor_value: '{{ response.data.id + 1 }}/info',
    stop_condition: '{{ response.data.id == 2 }}',
  }
  const streams = [
    stream('items', { requester: { path: '1/info' }, retriever: paginator(strategy, { type: 'RequestPath' }) }),
  ]
  const { urls } = await runManifest(({ number }) => ({ data: { id: number } }), streams)
  expect(urls).toEqual(['/v1/1/info', '/v1/2/info'])
})

describe('error handlers', () => {
  const handling = (...response_filters) => [
    stream('items', { requester: { error_handler: { type: 'DefaultErrorHandler', response_filters } } }),
  ]

  test.each([
    [{ http_codes: [404] }, answer(404)],
    [{ predicate: "{{ response.code == 'none' }}" }, { code: 'none', data: [{ id: 1 }] }],
    [{ error_message_contains: 'not on your plan' }, answer(403, { error: { message: 'This is not on your plan.' } })],
  ])('%j is ignored', async (filter, response) => {
    expect((await runManifest(() => response, handling({ action: 'IGNORE', ...filter }))).ids('items')).toEqual([])
  })

  test('a record that quotes the message is no error', async () => {
    const streams = handling({ action: 'IGNORE', error_message_contains: 'gone' })
    expect((await runManifest(() => ({ data: [{ id: 1, note: 'gone' }] }), streams)).ids('items')).toEqual([1])
  })

  test('a status is retried', async () => {
    const handler = ({ number }) => (number === 1 ? answer(409, '', { 'retry-after': '0' }) : one())
    expect((await runManifest(handler, handling({ action: 'RETRY', http_codes: [409] }))).ids('items')).toEqual([1])
  })

  test('the first filter that matches wins', async () => {
    const streams = handling(
      { action: 'FAIL', predicate: '{{ response.fatal }}' },
      { action: 'IGNORE', http_codes: [400] },
    )
    await expect(runManifest(() => answer(400, { fatal: true }), streams)).rejects.toThrow('failIf')
    expect((await runManifest(() => answer(400, {}), streams)).ids('items')).toEqual([])
  })
})
