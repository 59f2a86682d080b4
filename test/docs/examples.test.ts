import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { importFiles } from '../../lib/importers/import-files'
import { printSource } from '../../lib/importers/print'
import { importerOf } from '../../lib/importers/registry'
import { formatProblem } from '../../lib/model/errors'
import { checkSource } from '../../lib/model/parse'
import { blocksOf, PAGES, yamlOf } from './pages'

const EXEMPT = {
  'docs/http-api.md: Health and metrics': "It is Prometheus's configuration, which Inlet does not read.",
}

const IMPORT_PAGES = {
  'docs/airbyte.md': 'shop.yaml',
  'docs/curl.md': 'shop.txt',
  'docs/dataworks.md': 'shop.json',
  'docs/magritte.md': 'shop.yaml',
  'docs/matillion.md': 'shop.rsd',
  'docs/openapi.md': 'shop.yaml',
}

const examples = PAGES.flatMap(yamlOf).map((block) => ({ ...block, place: `${block.page}: ${block.heading}` }))

const inSource = (keys) => ({ name: 'shop', url: 'https://api.example.com', ...keys })
const inSync = (keys) => inSource({ syncs: { main: keys } })

/** A fragment is a list of calls, or some keys of a sync, of a call or of a source. */
function wholeSourceOf(text) {
  const value = parse(text)
  const has = (...keys) => keys.some((key) => key in value)
  if (Array.isArray(value)) return stringify(inSync({ calls: value }))
  if (has('name')) return text
  if (has('calls') && !has('path')) return stringify(inSync(value))
  if (has('path', 'table', 'incremental')) return stringify(inSync({ calls: [{ table: 'items', ...value }] }))
  return stringify(inSource(value))
}

async function problemsOf(text) {
  const file = { name: 'example', text }
  const importer = importerOf(file)
  if (!importer) return checkSource(wholeSourceOf(text), file.name).problems.map(formatProblem)
  const { problems, omitted } = await importFiles(importer, [file])
  return [...problems, ...omitted].map(formatProblem)
}

test.each(examples.filter(({ place }) => !EXEMPT[place]))('$place is valid', async ({ text }) => {
  expect(await problemsOf(text)).toEqual([])
})

test.each(Object.entries(IMPORT_PAGES))('the example of %s imports as it is shown', async (page, name) => {
  const [{ text }, shown] = blocksOf(page).filter(({ heading }) => heading === 'An example')
  const file = { name, text }
  const { value, omitted } = await importFiles(importerOf(file), [file])
  expect(omitted).toEqual([])
  expect(parse(shown.text)).toEqual(parse(printSource(value)))
})

test.each(Object.keys(EXEMPT))('the exemption of %s covers one example', (exempt) => {
  expect(examples.filter(({ place }) => place === exempt)).toHaveLength(1)
})

test.each(PAGES)('no YAML in %s escapes the check by lacking a label', (page) => {
  const unlabelled = blocksOf(page).filter(({ language }) => ['', 'text'].includes(language))
  expect(unlabelled.filter(({ text }) => /^(- )?\w+:( |$)/m.test(text))).toEqual([])
})

test.each([
  ['- { path: /a, recods: /data }', 'recods'],
  ['table: { name: a, write: merge }', 'key'],
  ['auth: { type: bearer }', 'token'],
  ['calls: [{ path: "/{{ vars.id }}" }]', 'vars.id'],
  ['curl https://api.example.com -F a=@b', '-F'],
])('a fault in %s is noticed', async (text, cause) => {
  expect((await problemsOf(text)).join()).toContain(cause)
})
