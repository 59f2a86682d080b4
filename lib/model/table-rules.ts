import type { Report } from './errors'
import { suggest } from './nearest'
import type { Source } from './schema/source'
import { planTables, type TablePlan } from './tables'

export function checkTables(source: Source, report: Report): void {
  const first = new Map<string, { sync: string; settings: string }>()
  for (const [name, sync] of Object.entries(source.syncs)) {
    for (const plan of planTables(sync, ['syncs', name])) {
      const { config, path } = plan
      const label = `${source.name}.${config.name}`
      checkTable(plan, label, report)
      const settings = JSON.stringify([config.key, plan.write, plan.followsParent && plan.parent?.config.name])
      const earlier = first.get(config.name) ?? { sync: name, settings }
      first.set(config.name, earlier)
      if (earlier.sync !== name) {
        report(path, `${label} is already loaded by the sync "${earlier.sync}".`, 'Give this table another name.')
      } else if (earlier.settings !== settings) {
        report(path, `Two calls load ${label} in different ways.`, 'Give both the same "key" and "write".')
      }
    }
  }
}

function checkTable({ config, path, write, isPartial, followsParent }: TablePlan, label: string, report: Report): void {
  if (write === 'merge' && config.key.length === 0) {
    report(path, `${label} is merged, but has no key to merge by.`, 'Add one, as in key: [id].')
  }
  if (write === 'replace' && isPartial && !followsParent) {
    report(
      [...path, 'write'],
      `Each run brings only a part of ${label}, so "replace" would wipe the rest.`,
      'Use merge or append.',
    )
  }
  const named = Object.keys({ ...config.columns, ...config.add })
  for (const name of config.columns ? config.key : []) {
    if (named.includes(name) || name.startsWith('_')) continue
    report([...path, 'key'], `The key "${name}" is not one of the "columns".`, suggest(name, named))
  }
  for (const name of Object.keys(config.add ?? {})) {
    if (config.columns && name in config.columns)
      report([...path, 'add', name], `"${name}" is in "columns" too.`, 'Remove one of the two.')
  }
}
