// What a schema cannot see: how the parts of a source fit together.

import { allCalls } from './all-calls'
import { connectionsOf, loginCallsOf, withLogins } from './connections'
import type { Problem, Report } from './errors'
import { feedsItself } from './independence'
import { checkNames } from './names'
import { suggest } from './nearest'
import { checkAfter, checkEnvironments } from './operating-rules'
import { call as callSchema } from './schema/call'
import { pagingSchemaOf } from './schema/paginate'
import type { Source } from './schema/source'
import type { SourceFile } from './source-file'
import { checkTables } from './table-rules'
import { usesIn } from './uses'

export function checkRules({ source, locate }: SourceFile): Problem[] {
  const problems: Problem[] = []
  const report: Report = (path, message, fix) => {
    problems.push({ code: 'invalid_source', message, fix, place: locate(...path) })
  }
  for (const check of [
    checkConnections,
    checkAddresses,
    checkNames,
    checkPaging,
    checkFlow,
    checkTables,
    checkAfter,
    checkEnvironments,
  ])
    check(source, report)
  return problems
}

export function isHttpUrl(text: string): boolean {
  return /^https?:\/\//i.test(text) && URL.canParse(text)
}

function checkConnections(source: Source, report: Report): void {
  const names = Object.keys(source.connections)
  const calls = Object.entries(source.syncs).flatMap(([name, sync]) => allCalls(sync.calls, ['syncs', name]))
  for (const { name, config, path } of connectionsOf(source)) {
    if (!config.url.includes('{{') && !isHttpUrl(config.url)) {
      report([...path, 'url'], '"url" is not a web address.', 'Write it in full, as in https://api.example.com/v1.')
    }
    for (const login of allCalls(loginCallsOf(config), [...path, 'auth'])) {
      calls.push(login)
      const other = login.call.connection
      if (login.call.table) report([...login.path, 'table'], 'A login call cannot load a table.', 'Move it to a sync.')
      if (other !== undefined && other !== name && withLogins(source, [other]).has(name)) {
        report(
          [...login.path, 'connection'],
          'These connections sign in through each other.',
          'Give one of them another kind of auth.',
        )
      }
    }
  }
  for (const { call, path } of calls) {
    if (call.connection === undefined || names.includes(call.connection)) continue
    report([...path, 'connection'], `There is no connection "${call.connection}".`, suggest(call.connection, names))
  }
}

function checkAddresses({ notify, syncs, environments = {} }: Source, report: Report): void {
  const check = (url: string | undefined, ...path: string[]) => {
    if (url === undefined || url.includes('{{') || isHttpUrl(url)) return
    report(path, `"${path.at(-1)}" is not a web address.`, 'Write it in full, starting with https://.')
  }
  check(notify, 'notify')
  for (const [name, sync] of Object.entries(syncs)) check(sync.notify, 'syncs', name, 'notify')
  for (const [name, own] of Object.entries(environments)) {
    check(own?.url, 'environments', name, 'url')
    for (const [connection, { url }] of Object.entries(own?.connections ?? {}))
      check(url, 'environments', name, 'connections', connection, 'url')
  }
}

function checkPaging(source: Source, report: Report): void {
  for (const [name, sync] of Object.entries(source.syncs)) {
    for (const { call, path } of allCalls(sync.calls, ['syncs', name])) {
      const { paginate } = call
      if (!paginate) continue
      const at = [...path, 'paginate']
      const lacksParam = 'param' in pagingSchemaOf(paginate).shape && !('param' in paginate && paginate.param)
      if (lacksParam && !usesIn(callSchema, call).some(({ root }) => root === 'page')) {
        report(at, `The ${paginate.type} is never sent.`, 'Set "param", or write {{ page }} in the request.')
      }
      if (paginate.sizeParam && !paginate.size) report(at, '"sizeParam" has no value to send.', 'Set "size".')
      if ('stopIfShort' in paginate && paginate.stopIfShort && !paginate.size)
        report(at, '"stopIfShort" has no size to go by.', 'Set "size".')
      for (const {
        root,
        path: [, key],
      } of usesIn(callSchema, { paginate })) {
        if ((key === 'size' || key === 'end') && ['page', 'response', 'record'].includes(root))
          report(
            [...at, key],
            `"${key}" is worked out before the first page, so it cannot read "${root}".`,
            'Use a parameter, or a variable that an earlier call sets.',
          )
      }
      const { extract, calls, steps } = call
      if (feedsItself({ paginate: { type: 'none', size: paginate.size }, extract, calls, steps }))
        report([...at, 'size'], '"size" reads a variable that changes between its pages.', 'Set it in an earlier call.')
      if (paginate.type === 'offset' && typeof paginate.size === 'number' && paginate.overlap >= paginate.size) {
        report([...at, 'overlap'], '"overlap" leaves no room for new records.', 'Make it smaller than "size".')
      }
    }
  }
}

function checkFlow(source: Source, report: Report): void {
  for (const [name, sync] of Object.entries(source.syncs)) {
    for (const { call, path } of allCalls(sync.calls, ['syncs', name])) {
      if (call.checkFirst !== undefined && call.while === undefined)
        report([...path, 'checkFirst'], '"checkFirst" has no "while" to check.', 'Add one, or remove it.')
      if (call.filter !== undefined && !call.table && !call.calls)
        report([...path, 'filter'], 'Nothing uses the records that "filter" keeps.', 'Add a "table" or child "calls".')
      for (const [variable, how] of Object.entries(call.set ?? {})) {
        if (
          typeof how !== 'object' ||
          how.value !== undefined ||
          (how.from !== undefined && !how.header && !how.cookie)
        )
          continue
        report(
          [...path, 'set', variable],
          '"set" comes before the request, so there is no response to read.',
          'Give "from" or "value", or move it to "extract".',
        )
      }
    }
  }
}
