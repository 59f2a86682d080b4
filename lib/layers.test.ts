import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { expect, test } from 'vitest'

const table = readFileSync('docs/architecture.md', 'utf8')
const layers = [...table.matchAll(/^\| `lib\/([a-z]+)\/` +\|/gm)].map(([, name]) => name)
const layerOf = (path) => layers.indexOf(path.split(sep)[0])

test('imports point down the table in docs/architecture.md', () => {
  const files = readdirSync('lib', { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file))
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([])
  const upwards = files.flatMap((file) =>
    [...readFileSync(join('lib', file), 'utf8').matchAll(/(?:from |import\()'((?:\.\.|@)\/[^']*)'/g)]
      .map(([, path]) => (path.startsWith('@') ? path : join(dirname(file), path)))
      .filter((path) => !path.endsWith('.json') && layerOf(path) < layerOf(file))
      .map((path) => `${file} imports ${path}`),
  )
  expect(upwards).toEqual([])
})
