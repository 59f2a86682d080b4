// biome-ignore-all lint/suspicious/noTemplateCurlyInString: DataWorks writes its variables so
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { convert } from '../../../test/dataworks'
import { API, job, node, spec } from '../../../test/dataworks-files'
import { hasIndependentDates, isDated } from '../../model/dated'
import { importerOf } from '../registry'
import { dataworks } from './importer'
import { readJson } from './read-json'
import { cronOf } from './schedule'

const SCRIPT = `// Orders of the day
{
  "type": "job",
  "steps": [
    {
      "stepType": "restapi", "category": "reader",
      "parameter": {
        "url": "https://api.example.com/v1/orders", // not a comment: "//"
        "authType": "Token Auth", "authToken": "zz9q",
        "method": "get", "dataMode": "multiData", "responseType": "json", "dataPath": "data",
        "parameters": "size=\${size}&from=\${day} 00:00:00",
        "requestTimes": "multiple", "requestParam": "page", "startIndex": "1", "endIndex": 100, "step": "",
        "column": [
          { "type": "long", "name": "id" }, /* the key */
          { "type": "string", "name": "buyer.name" },
        ]
      }
    },
    {
      "stepType": "odps", "category": "writer",
      "parameter": { "table": "orders", "column": ["id", "buyer"], "partition": "ds=\${bizdate}", "truncate": true }
    }
  ],
  "setting": { "speed": { "concurrent": 3 }, "errorLimit": { "record": "" } }
}`
const trigger = { type: 'Scheduler', cron: '00 30 02 * * ?', timezone: 'Asia/Shanghai', endTime: '9999-01-01 00:00:00' }
const NODE = spec([node('daily_orders', '', { day: '${yyyy-mm-dd}', size: '50' }, { trigger })])

test('a job and its node become a source that a person could have written', async () => {
  const { printed, warnings, omitted, file } = await convert({ orders: SCRIPT, node: NODE })
  expect(printed).toMatchInlineSnapshot(`
    "name: orders
    url: https://api.example.com
    auth: { type: bearer, token: "{{ secrets.token }}" }
    concurrency: 3
    syncs:
      orders:
        schedule: 30 2 * * *
        timezone: Asia/Shanghai
        params:
          size: "50"
        calls:
          - forEach:
              range: { from: 1, to: 100 }
            path: /v1/orders
            query:
              size: "{{ params.size }}"
              from: "{{ run.date }} 00:00:00"
              page: "{{ item }}"
            format: json
            paginate: { type: none }
            records: /data
            table:
              name: orders
              partition: { ds: "{{ $formatDate(run.date, 'yyyyMMdd') }}" }
              columns:
                id: { path: /id, type: bigint, required: true }
                buyer: { path: /buyer/name, type: text, required: true }
    "
  `)
  expect([warnings, omitted, file.secrets]).toEqual(['', '', { token: 'zz9q' }])
  expect(isDated(file.source.syncs.orders)).toBe(true)
  expect(hasIndependentDates(file.source, file.source.syncs.orders)).toBe(true)
})

test.each([
  ['a BOM and CRLF', `\ufeff${SCRIPT.replaceAll('\n', '\r\n')}`],
  ['a code fence', `\`\`\`json\n${SCRIPT}\n\`\`\`\n`],
  ['a point in a whole number', SCRIPT.replace('100', '100.0')],
  ['CR', SCRIPT.replaceAll('\n', '\r')],
  ['no-break spaces', SCRIPT.replace(/^ +/gm, '\u00a0\u00a0')],
  ['other letter case', SCRIPT.replace('"get"', '"GET"').replace('multiData', 'MULTIDATA').replace('"long"', '"LONG"')],
])('%s changes nothing', async (_, text) => {
  expect(importerOf({ name: 'orders.json', text })).toBe(dataworks)
  expect((await convert({ orders: text })).printed).toBe((await convert({ orders: SCRIPT })).printed)
})

test('a source in JSON that sends such words is not a job', () => {
  const text = JSON.stringify({ name: 'a', syncs: { main: { calls: [{ json: { envType: 'Prod' } }] } } }, null, 2)
  expect(importerOf({ name: 'a.json', text })).toBeUndefined()
})

test('the older form, with job.content, is the same job', async () => {
  const [reader, writer] = job().steps.map(({ stepType, category, parameter }) => ({
    name: stepType + category,
    parameter,
  }))
  const older = await convert({ demo: { job: { content: [{ reader, writer }] } } })
  expect(older.printed).toContain('label:')
  expect(older.printed).toBe((await convert({ demo: job() })).printed)
})

test('a reader step alone names the table after its file, and a data source alone is a connection', async () => {
  const { file } = await convert({ people: job({ column: [{ type: 'string', name: 'a.b' }] }).steps[0] })
  expect(file.source.syncs.people.calls[0].table).toMatchObject({ name: 'people', columns: { a_b: { path: '/a/b' } } })
  const alone = await convert({ api: { url: `${API}/v1`, securityProtocol: 'token', authToken: '******' } })
  expect(alone.file.source).toMatchObject({ url: `${API}/v1`, auth: { token: '{{ secrets.token }}' }, syncs: {} })
  expect(alone.file.secrets).toEqual({})
})

test('--url takes the place of the host, and --param of what a node assigns', async () => {
  const { file } = await convert(
    { orders: SCRIPT, node: NODE },
    { url: 'http://localhost:81', params: { day: '$gmtdate', x: '1' } },
  )
  expect(file.source.url).toBe('http://localhost:81')
  expect(file.source.syncs.orders.calls[0]).toMatchObject({
    path: '/v1/orders',
    query: { from: expect.stringContaining('run.time') },
  })
  expect(file.builtInParams).toEqual(['day'])
})

test('a workflow gives its nodes its schedule and its variables, and a paused node gets no schedule', async () => {
  const script = (table) => job({ parameters: 'r=${region}' }, { table })
  const nodes = [
    node('a', script('a'), { region: '${area}' }),
    node('b', script('b'), { region: 'x' }, { recurrence: 'Pause' }),
  ]
  const workflows = [{ trigger, nodes: [...nodes, node('sql', 'select 1', {}, {}, 'ODPS_SQL')] }]
  const { file, warnings } = await convert({
    demo: spec([], { workflows, variables: [{ name: 'area', value: 'east' }] }),
  })
  expect(file.source.syncs.a).toMatchObject({
    schedule: '30 2 * * *',
    timezone: 'Asia/Shanghai',
    params: { region: 'east' },
  })
  expect(file.source.syncs.b.schedule).toBeUndefined()
  expect(warnings).toMatch(/"sql" is no RestAPI job.*"b" is paused/s)
})

test.each([
  ['00 00 01 * * ?', '0 1 * * *'],
  ['00 00/10 * * * ?', '0-59/10 * * * *'],
  ['00 */30 00-23 * * ? *', '*/30 0-23 * * *'],
  ['00 10 00 1 1-12/3 ?', '10 0 1 1-12/3 *'],
  ['00 05 00 * * 2,5', '5 0 * * 2,5'],
  ['00 05 00 L * ?', '5 0 L * *'],
])('the schedule %s is %s', (written, cron) => expect(cronOf(written)).toBe(cron))

const edited = (from, to) => ({ demo: SCRIPT.replace(from, to) })
const inLoop = (kind, inner) => ({ demo: spec([node('loop', '', {}, { [kind]: inner }, 'CONTROLLER_TRAVERSE')]) })

test.each([
  [edited('Token Auth', 'Aliyun API Signature'), /demo.json:9: The Aliyun API signature/],
  [edited('Token Auth', 'kerberos'), /demo.json:9: .*"kerberos"/],
  [edited('"dataPath"', '"dataPth"'), /demo.json:10: .*"dataPth".*dataPath/s],
  [edited('${size}', '${dag.foreach.current[0]}'), /demo.json:11: .*for-each.*loopDataArray/s],
  [edited('${size}', '$[yyyymmdd]'), /demo.json:11: .*only in a scheduling parameter/],
  [edited('size=${size}', '${more}'), /demo.json:11: .*name of a parameter/],
  [edited('${size}', '%D6%D0'), /demo.json:11: .*not UTF-8/],
  [edited('"orders"', '"orders_${bizdate}"'), /demo.json:21: .*fixed table/],
  [edited('"ds=${bizdate}"', '"ds"'), /demo.json:21: .*partition "ds"/],
  [edited('"truncate": true', '"writeMode": "replace"'), /demo.json:21: .*primary key/],
  [edited('"truncate": true', '"preSql": ["delete from orders where id > 5"]'), /demo.json:21: .*preSql/],
  [edited('"truncate": true', '"postSql": ["call tidy()"]'), /demo.json:21: .*postSql/],
  [edited('"odps"', '"restapi"'), /demo.json:19: .*writes to an API/],
  [edited(/\n {2}\],/, ',\n{ "stepType": "dx_filter", "category": "filter" }],'), /demo.json:23: .*dx_filter/],
  [{ demo: spec([node('a', job({ parameters: 'a=${a}' }), { a: '$jobid' })]) }, /demo.json:\d\d: .*"a".*\$jobid/],
  [{ demo: spec([node('a', job(), {}, { trigger: { cron: '00 00 00 1 * 2' } })]) }, /both days and weekdays/],
  [{ demo: job(), nodes: spec([node('demo', ''), node('other', '')]) }, /nodes.json:\d+: .*"other" has no job/],
  [{ demo: [job({ datasource: 'crm' }), { name: 'erp', url: API }] }, /"crm" is not among the files/],
  [inLoop('do-while', { nodes: [node('a', job())] }), /do-while/],
  [inLoop('for-each', { nodes: [node('a', job())] }), /rows of "loop" are not in the files/],
  [
    inLoop('for-each', { array: { value: "['a','b']" }, nodes: [node('a', job())] }),
    /each round of the loop overwrites/,
  ],
])('what would load other data is named, with its line (%#)', async (files, expected) => {
  const { errors, omitted, printed } = await convert(files)
  expect([errors, omitted]).toEqual(['', expect.stringMatching(expected)])
  expect(printed).not.toContain('zz9q')
})

test.each([
  [edited('"get",', '"get"'), /demo.json:10: .*comma expected/],
  [edited('"restapi"', '"mysql"'), /demo.json:5: .*reads from mysql/],
  [edited('"get"', '"put"'), /demo.json:10: .*"method" cannot be "put"/],
  [edited('"json"', '"xml"'), /demo.json:10: .*"responseType"/],
  [edited('"string"', '"blob"'), /demo.json:15: .*"blob"/],
  [edited('"endIndex": 100,', ''), /demo.json:12: .*need "endIndex"/],
  [edited('100', '0'), /demo.json:12: .*below "startIndex"/],
  [edited('"id", "buyer"', '"id"'), /demo.json:21: .*2 columns and the writer 1/],
  [edited('"id", "buyer"', '"id", "id"'), /demo.json:21: .*twice/],
  [edited('https://api.example.com/v1/orders', ''), /demo.json:8: "url" is missing/],
  [edited('"step"', '"requestMode": 1, "step"'), /not DataWorks/],
  [{ demo: job({ method: 'post', parameters: '{"a":' }) }, /"parameters" is not valid JSON/],
  [{ demo: job({ customHeader: 'a: b' }) }, /"customHeader" is not a JSON object/],
  [{ demo: NODE }, /no RestAPI job/],
  [{ demo: '['.repeat(1e6) }, /nested more than 100/],
  [{ demo: job({ parameters: '['.repeat(1e5) }) }, /nested more than 100/],
  [{ demo: `[${' '.repeat(5e6)}]` }, /larger than 5 MB/],
  [{ demo: spec(Array(2001).fill({})) }, /more than 2,000/],
  [{ demo: job({ parameters: 'a=1&'.repeat(2001) }) }, /too large/],
  [{ demo: Array(2001).fill({ url: API }) }, /more than 2,000/],
])('a bad file is refused, with its line (%#)', async (files, expected) => {
  const { errors, file } = await convert(files)
  expect([errors, file]).toEqual([expect.stringMatching(expected), undefined])
})

test('plain JSON is read as JSON.parse reads it', () =>
  fc.assert(
    fc.property(fc.json({ maxDepth: 4, stringUnit: fc.constantFrom(...'a"\\/*${}[] \n\u00a0') }), (text) => {
      const read = JSON.stringify(readJson(text, 'a').value, (_, value) => (value?.text ? Number(value.text) : value))
      expect(JSON.parse(read)).toEqual(JSON.parse(text))
    }),
    { seed: 8, numRuns: 300 },
  ))

test('any value in any setting gives a source or a finding', () => {
  const words = [
    '',
    '${a}',
    '${dag.offset}',
    '{{',
    '[]',
    '{}',
    'a=b',
    '*',
    '.',
    'multiple',
    'post',
    -1,
    null,
    [],
    {},
    [null],
  ]
  const keys = (...names) => fc.dictionary(fc.constantFrom(...names), fc.constantFrom(...words), { maxKeys: 3 })
  return fc.assert(
    fc.asyncProperty(
      keys('url', 'method', 'parameters', 'customHeader', 'dataPath', 'column', 'requestTimes', 'authToken', 'step'),
      keys('table', 'column', 'partition', 'writeMode', 'preSql'),
      keys('trigger', 'for-each', 'name', 'outputs'),
      async (reader, writer, more) => {
        const { file, errors } = await convert({ demo: spec([node('a', job(reader, writer), {}, more)]) })
        expect(Boolean(file)).toBe(errors === '')
      },
    ),
    { seed: 8, numRuns: 300 },
  )
})
