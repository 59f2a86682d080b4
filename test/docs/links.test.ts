import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { anchorsOf, linksOf, PAGES } from './pages'

function resolves(page, link) {
  const [path, anchor] = link.split('#')
  const target = path ? join(dirname(page), path) : page
  return existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor))
}

test.each(PAGES)('every relative link and anchor in %s resolves', (page) => {
  const relative = linksOf(page).filter((link) => !URL.canParse(link))
  expect(relative.filter((link) => !resolves(page, link))).toEqual([])
})

test('a missing page or heading is noticed', () => {
  const links = ['paging.md#types', 'paging.md#kinds', 'pages.md', '#types']
  expect(links.map((link) => resolves('docs/calls.md', link))).toEqual([true, false, false, false])
})

test('the README leads to every page', () => {
  const linked = ['README.md', ...linksOf('README.md')]
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([])
})
