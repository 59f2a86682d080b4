import { DEVELOPMENT_SUFFIX } from './environments'
import type { Report } from './errors'
import { suggest } from './nearest'
import type { Source } from './schema/source'
import { sqlName } from './schema/values'

export function checkAfter({ syncs }: Source, report: Report): void {
  const names = Object.keys(syncs)
  const cleared = new Set<string>()
  function visit(name: string, trail: string[]): void {
    if (cleared.has(name)) return
    for (const [index, earlier] of (syncs[name]?.after ?? []).entries()) {
      const path = ['syncs', name, 'after', index]
      const chain = [...trail, name]
      if (!Object.hasOwn(syncs, earlier)) report(path, `There is no sync "${earlier}".`, suggest(earlier, names))
      else if (!chain.includes(earlier)) visit(earlier, chain)
      else {
        const circle = [...chain.slice(chain.indexOf(earlier)), earlier].join(' after ')
        report(path, `These syncs would run in a circle: ${circle}.`, 'Take one of them out of "after".')
      }
    }
    cleared.add(name)
  }
  for (const name of names) visit(name, [])
}

export function checkEnvironments({ name, environments, connections }: Source, report: Report): void {
  if (!environments) return
  if (!sqlName.safeParse(name + DEVELOPMENT_SUFFIX).success)
    report(
      ['name'],
      `The name leaves no room for "${DEVELOPMENT_SUFFIX}", which development's schema ends in.`,
      'Shorten it.',
    )
  for (const [environment, own] of Object.entries(environments)) {
    for (const connection of Object.keys(own?.connections ?? {})) {
      if (Object.hasOwn(connections, connection)) continue
      const path = ['environments', environment, 'connections', connection]
      report(path, `There is no connection "${connection}".`, suggest(connection, Object.keys(connections)))
    }
  }
}
