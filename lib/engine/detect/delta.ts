// OData delta endpoints, as in Microsoft Graph. Their last page links to what has changed since.
import { textOf } from '../../json/stringify'
import { fieldOf } from '../../json/value'
import type { Call } from '../../model/schema/call'
import { encodePairs, type Pairs } from '../http/address'
import type { Seen } from './prober'
import { unsure, type Verdict } from './proposal'

/** It is offered and not proposed: only a real change could show how the API reports one. */
export function detectDelta(call: Call, { reply, records }: Seen): Verdict | undefined {
  const { method, address } = reply.response.request
  const has = (link: string) => fieldOf(reply.body, `@odata.${link}`) !== undefined
  const isDelta = /\/delta(\(\))?$/i.test(address.path) && (has('nextLink') || has('deltaLink'))
  const query: Pairs = Object.entries(call.query ?? {}).map(([name, value]) => [name, textOf(value)])
  const isFixed = ![call.path, ...query.flat()].some((text) => text?.includes('{{')) && !call.path?.includes('?')
  if (!isDelta || !isFixed || method !== 'GET' || !records.every((record) => fieldOf(record, 'id'))) return undefined

  // The link remembers the query, so only the first run sends it.
  const initial = address.path + (query.length > 0 ? `?${encodePairs(query)}` : '')
  const removal = /\/drives?\//i.test(address.path) ? 'deleted' : '@removed'
  return unsure('This is a delta endpoint. Choose its delta link to fetch only what has changed.', [
    {
      summary: 'Delta link from /@odata.deltaLink',
      reason: `Later runs patch the rows that changed, and delete those marked "${removal}".`,
      edits: [
        { path: ['incremental'], value: { token: '/@odata.deltaLink', initial, resetOn: [410] } },
        { path: ['path'], value: '{{ since }}' },
        { path: ['query'] },
        { path: ['table', 'key'], value: ['id'] },
        { path: ['table', 'write'], value: 'patch' },
        { path: ['table', 'deleteIf'], value: `record.\`${removal}\` != null` },
        { path: ['table', 'drop'], value: [`/${removal}`] },
      ],
    },
  ])
}
