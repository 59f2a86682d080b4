// biome-ignore-all lint/suspicious/noTemplateCurlyInString: DataWorks writes its variables so
import { describe, expect, test } from 'vitest'
import { answer } from '../../../test/api'
import { useJobs } from '../../../test/dataworks'
import { API, job, node, spec } from '../../../test/dataworks-files'

const load = useJobs()
const one = () => ({ data: [{ id: 1, name: 'a' }] })
const urlsOf = (requests) => requests.map(({ url }) => decodeURIComponent(url))
const PAGES = { requestTimes: 'multiple', requestParam: 'pageNum', startIndex: '1', endIndex: 3 }
const DAILY = { partition: 'ds=${bizdate}' }

describe('requests', () => {
  test('a day is asked for by its times, and replaces its own partition', async () => {
    const parameters = 'startTime=${day} ${from}&amp;endTime=${day} 23:59:59+08:00&q=a%26b 5%'
    const params = { day: '${yyyy-mm-dd} from=00:00:00' }
    const demo = job({ url: `${API}/items?v=a+b&q=old`, parameters }, DAILY)
    const { run, rows } = await load({ demo }, ({ number }) => ({ data: [{ id: number, name: 'a' }] }), params)
    const [request] = await run()
    expect(request.query).toEqual({
      v: 'a b',
      q: 'a&b 5%',
      startTime: '2023-01-04 00:00:00',
      endTime: '2023-01-04 23:59:59+08:00',
    })
    await run({ date: '2023-01-05' })
    await run()
    expect(await rows('SELECT ds, id, label FROM shop.items ORDER BY 1')).toEqual(['20230104|1|a', '20230105|1|a'])
  })

  test('every number of the range is asked for, past empty and repeated pages, and no link is followed', async () => {
    const demo = job({ ...PAGES, startIndex: 0, endIndex: '${last}', step: 10, parameters: 'pageNum=7&size=2' })
    const pages = ({ query }) =>
      answer(200, query.pageNum === '10' ? { data: [] } : one(), {
        link: '</more>; rel="next"',
        'content-type': 'text/html',
      })
    const { run, rows } = await load({ demo }, pages, { last: '30' })
    expect(urlsOf(await run())).toEqual([0, 10, 20, 30].map((page) => `/items?pageNum=${page}&size=2`))
    expect(await rows()).toEqual(['1|a', '1|a', '1|a'])
  })

  test('a POST has its number in the body, and keeps the types and digits of the rest', async () => {
    const parameters = '{"id":12345678901234567890, "n":${n}, "s":"${n}", "day":${bizdate}, "in":["{{x}}",null]} // all'
    const demo = job({ ...PAGES, endIndex: 2, method: 'POST', parameters, customHeader: '{"X-Day":"${bizdate}"}' })
    const [first, second] = await (await load({ demo }, one, { n: '16' })).run()
    expect(first.body).toBe(
      '{"id":12345678901234567890,"n":16,"s":"16","day":20230104,"in":["{{x}}",null],"pageNum":1}',
    )
    expect(JSON.parse(second.body).pageNum).toBe(2)
    expect([first.method, first.url]).toEqual(['POST', '/items'])
    expect(first.headers).toMatchObject({ 'content-type': 'application/json', 'x-day': '20230104' })
  })

  test('a POST may be a form, or have no body', async () => {
    const customHeader = { 'Content-Type': 'application/x-www-form-urlencoded' }
    const form = job({ ...PAGES, endIndex: 1, method: 'post', parameters: 'a=x y', customHeader })
    const bare = job({ url: `${API}/other`, method: 'post', parameters: '' }, { table: 'other' })
    const requests = await (await load({ form, bare }, one)).run()
    expect(requests.map(({ method, body }) => `${method} ${body}`)).toEqual(['POST a=x%20y&pageNum=1', 'POST '])
  })

  test('variables in a path keep their slashes', async () => {
    const demo = job({ url: '${host}/v1/${day}/${rest}' })
    const { run, api } = await load({ demo }, one, { day: '${yyyy/mm/dd}', rest: 'a/b c' })
    expect((await run({ params: { host: api.url } }))[0].url).toBe('/v1/2023/01/04/a/b%20c')
  })

  test("a node's zone decides the day and the hour", async () => {
    const trigger = { cron: '00 30 02 * * ?', timezone: 'Asia/Shanghai' }
    const script = job({ parameters: 'h=${hour}' }, DAILY)
    const { run, rows } = await load(
      { demo: spec([node('sync', script, { hour: '$[ddhh24-1/24]' }, { trigger })]) },
      one,
    )
    expect(urlsOf(await run({ time: new Date('2025-10-31T18:30:00Z') }))).toEqual(['/items?h=0101'])
    expect(await rows('SELECT ds FROM shop.items')).toEqual(['20251031'])
  })
})

describe('credentials', () => {
  const basic = `Basic ${btoa('mira:s3cr:et')}`
  test.each([
    [{ authType: 'Basic Auth', authUsername: 'mira', authPassword: 's3cr:et' }, undefined, basic],
    [{ authType: 'basicAuth', authUsername: 'mira', authPassword: '${pw}' }, undefined, basic],
    [{ authType: 'Token Auth', authToken: 's3cr:et' }, undefined, 'Bearer s3cr:et'],
    [{ authToken: 's3cr:et' }, undefined, 'Bearer s3cr:et'],
    [{ customHeader: { Authorization: 'Bearer s3cr:et' } }, undefined, 'Bearer s3cr:et'],
    [{ url: '' }, { securityProtocol: 'basic', username: 'mira', password: 's3cr:et' }, basic],
    [{ url: '', authType: 'authTypeNone' }, { securityProtocol: 'token', authToken: 's3cr:et' }, 'Bearer s3cr:et'],
    [{ url: '' }, { securityProtocol: 'authTypeNone', username: 'mira', password: 's3cr:et' }, undefined],
  ])('%j with the data source %j', async (reader, source, expected) => {
    const files = { demo: job(reader), ...(source && { api: { url: `${API}/items`, ...source } }) }
    const { run, printed } = await load(files, one, { pw: 's3cr:et' })
    const [{ url, headers }] = await run()
    expect([url, headers.authorization]).toEqual(['/items', expected])
    expect(printed).not.toContain('s3cr')
  })

  test('in headers, the query, the body and parameters, they become secrets', async () => {
    const script = job({
      url: `${API}/items?access_token=zz1`,
      method: 'post',
      parameters: { auth: { password: 'zz2' }, k: '${app_secret}' },
      customHeader: { 'X-Api-Key': 'zz3' },
    })
    const { run, printed } = await load({ demo: spec([node('sync', script, { app_secret: 'zz4' })]) }, one)
    const [{ url, body, headers }] = await run()
    expect([url, body, headers['x-api-key']]).toEqual([
      '/items?access_token=zz1',
      '{"auth":{"password":"zz2"},"k":"zz4"}',
      'zz3',
    ])
    expect(printed).not.toMatch(/zz\d/)
  })

  test("each job gets its own data source's, and its headers win", async () => {
    const source = (name, envType) => ({
      name,
      type: 'restapi',
      connectionProperties: JSON.stringify({
        envType,
        url: `${API}/${name}/`,
        securityProtocol: 'token',
        authToken: `${name}-${envType}`,
        defaultHeader: '{"X-A":"default","X-B":"default"}',
      }),
    })
    const sources = [source('crm', 'Dev'), source('crm', 'Prod'), source('erp', 'Prod')]
    const first = job({ datasource: 'crm', url: '/people', customHeader: { 'x-a': 'own' } })
    const second = job({ datasource: 'erp', url: null }, { table: 'other' })
    const requests = await (await load({ bundle: [first, second, ...sources] }, one)).run()
    expect(requests.map(({ url, headers }) => [url, headers.authorization, headers['x-a'], headers['x-b']])).toEqual([
      ['/crm/people', 'Bearer crm-Prod', 'own', 'default'],
      ['/erp/', 'Bearer erp-Prod', 'default', 'default'],
    ])
  })
})

describe('rows', () => {
  test('columns are paired by position, and have their types', async () => {
    const fields = { 'a.n': 'LONG', 'a.list[1]': 'double', 'x/y': 'boolean', at: 'date', code: 'string', '.': 'string' }
    const column = Object.entries(fields).map(([name, type]) => ({ name, type }))
    const reader = { dataMode: 'oneData', dataPath: '', column: [...column, { type: 'string', value: '${bizdate}' }] }
    const record = { a: { n: '12', list: [0, 1.5] }, 'x/y': 'true', at: '2023-01-04 10:00:00', code: 7 }
    const demo = job(reader, { table: 'project.`items`', column: ['`n`', 'd', 'b', 'at', 'Code', 'whole', 'day'] })
    const { run, rows } = await load({ demo }, () => record)
    await run()
    expect(await rows('SELECT n, d, b::text, at::text, "Code", whole, day FROM shop.items')).toEqual([
      `12|1.5|true|2023-01-04 10:00:00|7|${JSON.stringify(record)}|20230104`,
    ])
    const types = 'pg_typeof(n), pg_typeof(d), pg_typeof(b), pg_typeof(at), pg_typeof("Code")'
    expect(await rows(`SELECT ${types} FROM shop.items`)).toEqual([
      'bigint|numeric|boolean|timestamp without time zone|text',
    ])
  })

  test('multiData takes an object, and oneData no list', async () => {
    const many = await load({ demo: job({ dataPath: 'a.b' }) }, () => ({ a: { b: { id: 1, name: 'a' } } }))
    await many.run()
    expect(await many.rows()).toEqual(['1|a'])
    await expect((await load({ demo: job({ dataMode: 'oneData' }) }, one)).run()).rejects.toThrow(/failIf/)
  })

  const dirty = () => ({ data: [{ id: 1, name: null }, { id: 2 }, { id: 'x', name: 'c' }] })
  const limited = (errorLimit, reader = {}) => load({ demo: job(reader, {}, { setting: { errorLimit } }) }, dirty)

  test.each([[undefined], [{ record: '0' }], [{ record: 1 }], [{ strategy: 'ZeroTolerance', record: 5 }]])(
    'two dirty records fail a run with the limit %j',
    async (limit) => {
      await expect((await limited(limit)).run()).rejects.toThrow(
        limit?.record === 1 ? /More than 1/ : /nothing at \/name/,
      )
    },
  )

  test.each([[{ record: '2' }], [{ strategy: 'Ignore' }]])('they are set aside with the limit %j', async (limit) => {
    const { run, rows } = await limited(limit)
    await run()
    expect(await rows()).toEqual(['1|NULL'])
    expect(await rows("SELECT record->>'id' FROM shop.items_rejects ORDER BY 1")).toEqual(['2', 'x'])
  })

  test('with dirtyData null, a missing field is null', async () => {
    const { run, rows } = await limited({ record: 1 }, { dirtyData: 'null' })
    await run()
    expect(await rows()).toEqual(['1|NULL', '2|NULL'])
  })

  test.each([
    [{ truncate: 'true' }, ['1|second']],
    [{ truncate: false }, ['1|first', '1|second']],
    [{ truncate: undefined, writeMode: 'insert' }, ['1|first', '1|second']],
    [{ truncate: undefined, writeMode: 'insert', preSql: ['TRUNCATE TABLE db.items;'] }, ['1|second']],
    [{ truncate: undefined, writeMode: 'update (id)' }, ['1|second']],
  ])('the writer %j', async (writer, expected) => {
    const names = ['first', 'second']
    const { run, rows } = await load({ demo: job({}, writer) }, () => ({ data: [{ id: 1, name: names.shift() }] }))
    await run()
    await run()
    expect(await rows('SELECT id, label FROM shop.items ORDER BY 2')).toEqual(expected)
  })

  test('a day that now has no records loses its old ones', async () => {
    const answers = [one(), { data: [] }]
    const { run, rows } = await load({ demo: job({}, DAILY) }, () => answers.shift())
    await run()
    await run()
    expect(await rows()).toEqual([])
  })
})

describe('for-each', () => {
  const parameters = 'date=${y}-${m}-${d}&province=${dag.foreach.current[0]}&city=${dag.foreach.current[1]}'
  const partition = 'province=${dag.foreach.current[0]},city=${dag.foreach.current[1]},ds=${bizdate}'
  const assignments = { bizdate: '$[yyyymmdd-1]', y: '$[yyyy-1]', m: '$[mm-1]', d: '$[dd-1]' }
  const inner = node('weather', job({ parameters }, { partition }), assignments)

  test.each(['SELECT province ,city FROM citys;', 'select distinct province, lower(city) from citys -- all'])(
    'the rows come from the query %s',
    async (content) => {
      const values = node('values', { language: 'odps', content }, {}, {}, 'CONTROLLER_ASSIGNMENT')
      const loop = node('loop', '', {}, { 'for-each': { nodes: [inner] } }, 'CONTROLLER_TRAVERSE')
      const demo = spec([values, loop], { flow: [{ nodeId: 'loop', depends: [{ output: 'values' }] }] })
      const { run, rows, sql, name } = await load({ demo }, one)
      await sql(`CREATE SCHEMA ${name}; CREATE TABLE shop.citys AS VALUES ('zj', 'hz'), ('sc', 'cd')`)
      await sql('ALTER TABLE shop.citys RENAME column1 TO province; ALTER TABLE shop.citys RENAME column2 TO city')
      expect(urlsOf(await run({ date: '2022-12-31' }))).toEqual([
        '/items?date=2022-12-31&province=sc&city=cd',
        '/items?date=2022-12-31&province=zj&city=hz',
      ])
      expect(await rows('SELECT province, city, ds FROM shop.items ORDER BY 1')).toEqual([
        'sc|cd|20221231',
        'zj|hz|20221231',
      ])
    },
  )

  test('rows that are given are counted, indexed and paged', async () => {
    const body = {
      row: '${dag.foreach.current}',
      offset: '${dag.offset}',
      round: '${dag.loopTimes}',
      all: '${dag.loopDataArray.length} ${dag.loopDataArray[1][0]}',
    }
    const reader = { ...PAGES, endIndex: 2, url: `${API}/\${dag.foreach.current[1]}`, method: 'post', parameters: body }
    const demo = job(reader, { partition: 'p=${dag.foreach.current[0]}' })
    const { run, rows } = await load({ demo }, one, { loopDataArray: '[["a","x"],["b",2]]' })
    await run()
    expect(
      (await run()).map(
        ({ url, body }) => `${url} ${Object.values(JSON.parse(body)).map((each) => JSON.stringify(each))}`,
      ),
    ).toEqual([
      '/2 "b,2","1","2","2 b",1',
      '/2 "b,2","1","2","2 b",2',
      '/x "a,x","0","1","2 b",1',
      '/x "a,x","0","1","2 b",2',
    ])
    expect(await rows('SELECT p FROM shop.items ORDER BY 1')).toEqual(['a', 'a', 'b', 'b'])
  })

  test('a list of values may stand in a parameter', async () => {
    const demo = job({ parameters: 'city=${city}' }, { truncate: false })
    const { run } = await load({ demo }, one, { loopDataArray: 'hz,cd', city: '${dag.foreach.current}' })
    expect(urlsOf(await run())).toEqual(['/items?city=cd', '/items?city=hz'])
  })
})
