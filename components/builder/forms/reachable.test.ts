// Walks the schema of a source, and draws the form of each key to see that it has a control.
import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { createElement as h } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test, vi } from 'vitest'
import { stringify } from 'yaml'
import { blankOf } from '@/components/schema-form/blank'
import { BODY_KEYS } from '@/lib/builder/call-sections'
import { REPEATS } from '@/lib/builder/repeats'
import { shapeOf } from '@/lib/builder/shape'
import { call } from '@/lib/model/schema/call'
import { source } from '@/lib/model/schema/source'
import { DraftProvider } from '../draft'
import { Form } from '../editor'
import { ownerOf } from '../outline/use-arranging'
import { PreviewProvider } from '../results/preview'

vi.mock('next/navigation', () => ({ useRouter: () => ({}), useSearchParams: () => new URLSearchParams() }))
vi.mock(
  '@/app/sources/actions',
  () => new Proxy({}, { has: () => true, get: (_, name) => (name === 'then' ? undefined : () => {}) }),
)
vi.mock('@/components/ui/folded', () => ({ Folded: ({ children }) => children }))
vi.mock('./call/fold', () => ({ Fold: ({ children }) => children }))

/** The keys that have a control when the source is `values`, on the page where `path` is edited. */
function controlsFor(values, path) {
  const text = stringify(values)
  const saved = { id: 'id', name: 'shop', text, version: 1, head: { text, base: 1 }, secrets: [] }
  const draft = h(DraftProvider, { source: saved }, h(PreviewProvider, null, h(Form, ownerOf(path))))
  const html = renderToStaticMarkup(h(QueryClientProvider, { client: new QueryClient() }, draft))
  const places = html.matchAll(/data-path="([^"]+)"[^>]*>(?!<\/div>)/g)
  return new Set([...places].map(([, id]) => JSON.parse(id.replaceAll('&quot;', '"')).join('.')))
}

/** Keys that get their control once a choice on the form has put them there, or that the outline adds. */
const CHOSEN = [...REPEATS.map(({ at }) => at.join('.')), ...BODY_KEYS, 'file.table', 'destination.s3', 'connection']
/** Keys that mean nothing, and have no control, without another. */
const BESIDE = { checkFirst: { while: 'false' }, pathStyle: { endpoint: 'http://127.0.0.1' } }
const IN_THE_OUTLINE = /^(syncs|connections|syncs\.x\.calls)$/
const CALL_KEYS = Object.keys(shapeOf(call).fields()).join()

/** `within(value)` is a source with that value at `path`. */
function walk(shape, path, within, found, given = {}) {
  if (shape.is === 'either') for (const option of shape.options) walk(option, path, within, found)
  if (shape.is === 'variants')
    for (const [id, option] of shape.options) walk(option, path, within, found, { [shape.key]: id })
  if (shape.is === 'list') walk(shape.item(), [...path, 0], (value) => within([value]), found)
  if (shape.is === 'map') walk(shape.item(), [...path, 'x'], (value) => within({ x: value }), found)
  if (shape.is !== 'object') return
  const fields = shape.fields()
  const isCall = Object.keys(fields).join() === CALL_KEYS
  // Calls hold calls without end: a call's own call is the last one that is looked into.
  const isLast = isCall && (path.filter((key) => typeof key === 'number').length > 1 || path[0] !== 'syncs')
  const bare = new Map()
  for (const [key, field] of Object.entries(fields)) {
    if (key in given) continue
    const at = [...path, key]
    const id = at.join('.')
    const withKey = (value) => within({ ...given, [key]: value })
    const page = JSON.stringify(ownerOf(at))
    if (!bare.has(page)) bare.set(page, controlsFor(within(given), at))
    const isChosen = shape.oneOf.includes(key) || CHOSEN.some((end) => `.${id}`.endsWith(`.${end}`))
    const isReached =
      IN_THE_OUTLINE.test(id) ||
      bare.get(page).has(id) ||
      (key in BESIDE && controlsFor(within(BESIDE[key]), at).has(id)) ||
      (isChosen && controlsFor(withKey(blankOf(field)), at).has(id))
    found[isReached ? 'reached' : 'missed'].push(`${id} ${Object.values(given)}`)
    if (!isLast) walk(field, at, withKey, found)
  }
}

test('every key of the model has a control in a form', () => {
  const found = { reached: [], missed: [] }
  walk(shapeOf(source), [], (value) => value, found)
  expect(found.missed).toEqual([])
  expect(found.reached).toContain('syncs.x.calls.0.paginate.from.lastRecord ')
  expect(found.reached).toContain('connections.x.auth.clientId oauth2')
})
