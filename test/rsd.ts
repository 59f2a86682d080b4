import { expect } from 'vitest'
import { importFiles } from '../lib/importers/import-files'
import { printSource } from '../lib/importers/print'
import { rsd } from '../lib/importers/rsd/importer'
import { formatProblem } from '../lib/model/errors'
import { parseSource } from '../lib/model/parse'
import { type Seen, serve } from './api'
import { runInMemory } from './engine'

export const set = (settings: Record<string, string>) =>
  Object.entries(settings)
    .map(([name, value]) => `<api:set attr="${name}" value="${value}" />`)
    .join('\n')

export const column = (name: string, path = name, type = 'string', more = '') =>
  `<attr name="${name}" xs:type="${type}" other:xPath="${path}" ${more}/>`

export const call = (body = '', attributes = 'op="jsonproviderGet"') =>
  `<api:call ${attributes}>${body}<api:push/></api:call>`

/** The table `main`. Its first line after the columns is line 5, if those are on one line. */
export const script = (top: string, get = call(), columns = column('id', 'id', 'integer')) => `<api:script>
<api:info title="main">
${columns}
</api:info>
${top}
<api:script method="GET">
${get}
</api:script>
</api:script>`

export async function convert(texts: string | Record<string, string>, options = {}) {
  const files = Object.entries(typeof texts === 'string' ? { 'shop.rsd': texts } : texts)
  const imported = await importFiles(
    rsd,
    files.map(([name, text]) => ({ name, text })),
    options,
  )
  const [problems, omitted, warnings] = [imported.problems, imported.omitted, imported.warnings].map((list) =>
    list.map(formatProblem).join('\n'),
  )
  return { ...imported, problems, omitted, warnings, printed: imported.file ? printSource(imported.value) : '' }
}

/** Imports a script in which `API` stands for a local server, and runs the source file that is printed for it. */
export async function load(
  handler: (request: Seen) => unknown,
  text: string,
  inputs: Parameters<typeof runInMemory>[1] = {},
) {
  const api = await serve(handler)
  const { printed, file, problems, omitted, warnings } = await convert(text.replace(/\bAPI\b/g, api.url))
  expect(problems + omitted).toBe('')
  const secrets = { ...inputs.secrets, ...file?.secrets }
  const { tables } = await runInMemory(parseSource(printed, 'printed.yaml'), { ...inputs, secrets })
  const rows = tables.main ?? []
  const { requests } = api
  return {
    rows,
    ids: rows.map(({ id }) => Number(id)),
    requests,
    urls: requests.map(({ url }) => url),
    printed,
    warnings,
  }
}
