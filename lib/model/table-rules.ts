import type { Report } from './errors'
import { suggest } from './nearest'
import { currentNameOf, fieldAt, renamedFieldsOf } from './renames'
import type { Source } from './schema/source'
import { sqlName } from './schema/values'
import { planTables, rejectsTableOf, type TablePlan } from './tables'

export function checkTables(source: Source, report: Report): void {
  const first = new Map<string, { sync: string; settings: string }>()
  for (const [name, sync] of Object.entries(source.syncs)) {
    for (const plan of planTables(sync, ['syncs', name])) {
      const { config, path } = plan
      const label = `${source.name}.${config.name}`
      checkTable(plan, label, report)
      const settings = JSON.stringify([
        config.key,
        plan.write,
        plan.kind,
        plan.partition,
        plan.followsParent && plan.parent?.config.name,
      ])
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

function checkTable(
  { config, path, write, isPartial, followsParent, partition }: TablePlan,
  label: string,
  report: Report,
): void {
  const isByKey = write !== 'replace' && write !== 'append'
  if (config.key.length === 0 && (isByKey || config.children)) {
    const need = isByKey ? `to ${write === 'history' ? 'keep history' : write} by` : 'for its "children" to carry'
    report(path, `${label} has no key ${need}.`, 'Add one, as in key: [id].')
  }
  if (write === 'replace' && isPartial && !followsParent && partition.length === 0) {
    report(
      [...path, 'write'],
      `Each run brings only a part of ${label}, so "replace" would wipe the rest.`,
      'Use merge or append, or set "partition".',
    )
  }
  if (config.deleteIf !== undefined && !isByKey) {
    report(
      [...path, 'deleteIf'],
      `"deleteIf" has no rows to delete under ${write}.`,
      'Use write: merge, or leave such records out with "filter".',
    )
  }
  if (config.retention !== undefined && partition.length === 0) {
    report([...path, 'retention'], '"retention" drops old partitions, and this table has none.', 'Set "partition".')
  }
  for (const name of Object.keys(config.partition ?? {})) {
    if (name in { ...config.columns, ...config.add })
      report([...path, 'partition', name], `The column "${name}" is defined twice.`, 'Remove one of the two.')
  }
  if (config.maxRejected > 0 && !sqlName.safeParse(rejectsTableOf(config.name)).success) {
    report([...path, 'name'], 'This name leaves no room for that of its rejects table.', 'Choose a shorter one.')
  }
  const named = Object.keys({ ...config.columns, ...config.add })
  const renamed = renamedFieldsOf(config)
  for (const [name, from] of Object.entries(config.rename ?? {})) {
    const at = [...path, 'rename', name]
    const field = fieldAt(from)
    if (field !== undefined && renamed.get(field) !== name)
      report(at, `${from} is renamed twice.`, 'Remove one of the two.')
    const defined = config.add?.[name]
    const definedPath = typeof defined === 'string' ? defined : defined?.path
    if (field !== undefined && (partition.includes(name) || (defined && fieldAt(definedPath ?? '') !== field)))
      report(at, `The column "${name}" is defined twice.`, 'Choose another name.')
    if (field === undefined && currentNameOf(config, from) === undefined && !named.includes(from))
      report(at, `"${name}" is not one of "columns" or "add".`, `To rename a field, give its path, as in /${from}.`)
  }
  for (const name of config.columns ? config.key : []) {
    if (named.includes(name) || name.startsWith('_') || partition.includes(name)) continue
    report([...path, 'key'], `The key "${name}" is not one of the "columns".`, suggest(name, named))
  }
  for (const name of Object.keys(config.add ?? {})) {
    if (config.columns && name in config.columns)
      report([...path, 'add', name], `"${name}" is in "columns" too.`, 'Remove one of the two.')
  }
}
