import { expect, test } from 'vitest'
import { parseJson } from '../../json/parse'
import { stringifyJson } from '../../json/stringify'
import { evaluate } from './evaluate'

const scope =
  parseJson(`{"record": {"none": null, "id": 9007199254740993, "ids": [9007199254740995, 2, 9007199254740993],
  "rows": [{"id": 9007199254740995}, {"id": 9007199254740993}], "name": "Ada", "prices": [0.10, 0.20]}}`)
const resultOf = async (expression) => stringifyJson(await evaluate(expression, scope, 'null'))

test.each([
  ['$contains(record.none, "a")', 'null'],
  ['$contains($lowercase(record.none), "a")', 'null'],
  ['record.name ~> $contains("d")', 'true'],
  ['record.name.$uppercase()', '"ADA"'],
  ['$count(record.none)', '0'],
  ['$count(record.rows[id = 9007199254740993])', '1'],
  ['$substring(record.id, -4)', '"0993"'],
  ['$join(record.ids, ",")', '"9007199254740995,2,9007199254740993"'],
  ['$sort(record.ids)', '[2,9007199254740993,9007199254740995]'],
  ['record.ids ~> $sort()', '[2,9007199254740993,9007199254740995]'],
  ['$sort(record.rows, function($a, $b) { $a.id > $b.id }).id', '[9007199254740993,9007199254740995]'],
  ['$distinct([record.id, record.ids])', '[9007199254740993,9007199254740995,2]'],
  ['record.rows^(id).id', '[9007199254740993,9007199254740995]'],
  ['[-2, 10, -10.5, 0, 9]^(>$)', '[10,9,0,-2,-10.5]'],
  ['record.none ~> $trim() ~> $lowercase()', 'null'],
  ['record.name ~> $substring($count(record.rows))', '"a"'],
  ['record.name.$contains(/d/)', 'true'],
  ['$sum(record.prices)', '0.3'],
  ['[$size(record.name), $size(record.ids), $size(record.rows[0]), $size(record.none)]', '[3,3,1,0]'],
  [
    '[$includes(record.name, "d"), $includes(record.ids, record.id), $includes(record.rows[0], "id")]',
    '[true,true,true]',
  ],
  ['[$includes(record.ids, 3), $includes(record.none, "n")]', '[false,false]'],
  ['[$firstGroup(record.name, "A(.)"), $firstGroup(record.name, "x(.)")]', '["d",""]'],
  ['$toJson(record.name)', '"\\"Ada\\""'],
  ['$hash("abc", "md5")', '"900150983cd24fb0d6963f7d28e17f72"'],
  ['$hash("what do ya want for nothing?", "md5", "Jefe")', '"750c783e6ab0b503eaa86e310a5db738"'],
  ['$string(record.rows[0])', '"{\\"id\\":9007199254740995}"'],
  ['$number("9007199254740993") % 10', '3'],
  ['$formatDate("2024-01-31T20:00:00Z", "yyyyMMdd HH", "Asia/Shanghai")', '"20240201 04"'],
  ['$formatDate("2024-01-31", "epochMillis")', '1706659200000'],
  ['$formatDate("2024-01-31", "EEE, d MMM yyyy")', '"Wed, 31 Jan 2024"'],
  ['$parseDate("31/01/2024 1:05 pm", "dd/MM/yyyy h:mm a")', '"2024-01-31T13:05:00Z"'],
  ['$parseDate(1706659200.5, "epoch")', '"2024-01-31T00:00:00.500Z"'],
  ['$parseDate(record.none, "epoch")', 'null'],
  ['$dateAdd("2024-03-31", "-P1M")', '"2024-02-29"'],
  ['$dateAdd("2024-03-31 10:00:00.120+0200", "PT1H")', '"2024-03-31 11:00:00.120+0200"'],
  ['$dateAdd("20240301", "-P1D", "yyyyMMdd")', '"20240229"'],
])('%s is %s', async (expression, json) => expect(await resultOf(expression)).toBe(json))

test.each([
  ['$parseDate("30/02/2024", "dd/MM/yyyy")', /not a date/],
  ['$formatDate("2024-01-31", "yyyy", "Mars/Olympus")', /Mars/],
  ['[1..100000000]', /size|length/],
  ['($f := function() { $f() }; $f())', /time/i],
])('%s fails', (expression, cause) => expect(resultOf(expression)).rejects.toThrow(cause))

test('a formatted date follows its run, and one that reads a record follows the record', async () => {
  const run = { date: '2024-01-31' }
  const ofRun = "$formatDate($dateAdd(run.date, 'P1D'), 'yyyyMMdd')"
  const ofRecord = '$dateAdd(run.date, record)'
  expect([
    await evaluate(ofRun, { run }, 'fail'),
    await evaluate(ofRun, { run: { date: '2024-02-01' } }, 'fail'),
    await evaluate(ofRecord, { run, record: 'P1D' }, 'fail'),
    await evaluate(ofRecord, { run, record: 'P2D' }, 'fail'),
  ]).toEqual(['20240201', '20240202', '2024-02-01', '2024-02-02'])
})
