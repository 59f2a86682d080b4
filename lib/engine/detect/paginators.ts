// The paginators that a response may need, likeliest first.
import { textOf } from '../../json/stringify'
import type { JsonObject } from '../../json/value'
import { looksLikeLink } from '../paginate/signs'
import type { Candidate, Evidence } from './candidate'
import { byCursors, byLastRecord } from './cursors'
import { describeSign, readingOf } from './facts'
import { operationOf, takeCursor } from './graphql'
import { byNumbers } from './numbers'

export function rankPaginators(evidence: Evidence): Candidate[] {
  const [cursors, numbers] = [byCursors(evidence), byNumbers(evidence)]
  const all = operationOf(evidence.call.json)
    ? [...byConnection(evidence), ...[...cursors, ...numbers].filter((each) => isVariableOf(evidence, each))]
    : [...byLinks(evidence), ...cursors.filter(({ clue }) => clue), ...numbers, ...byLastRecord(evidence), ...cursors]
  const ranked = [...all.filter(({ clue }) => clue), ...all.filter(({ clue }) => !clue)]
  const keys = new Set<string>()
  return ranked.filter(({ paginate, edits }) => {
    const key = JSON.stringify([paginate, edits])
    return !keys.has(key) && keys.add(key)
  })
}

/** A GraphQL server reads only the variables that the query declares. */
function isVariableOf({ call }: Evidence, { path }: Candidate): boolean {
  return path[1] === 'variables' && Boolean(operationOf(call.json)?.includes(`$${path[2]}`))
}

function byLinks({ signs, link }: Evidence): Candidate[] {
  const header = {
    paginate: { type: 'link-header' },
    edits: [],
    path: [],
    summary: 'Link header',
    clue: 'The Link header names a next page',
  }
  const base = signs.find(({ name, value }) => /links\.base$/.test(name) && looksLikeLink(value))
  const inBody = signs
    .filter(({ name, value }) => /next|after|older|more|forward|continu/.test(name) && looksLikeLink(value))
    .flatMap((sign) => {
      const candidate = (more: JsonObject) => ({
        paginate: { type: 'next-url', from: readingOf(sign), ...more },
        edits: [],
        path: [],
        summary: `Next-page URL from ${describeSign(sign)}`,
        clue: `There is a link to the next page at ${describeSign(sign)}`,
      })
      return base && textOf(sign.value).startsWith('/')
        ? [candidate({ prefix: base.value }), candidate({})]
        : [candidate({})]
    })
  return [...(link && /rel="?[^",]*\bnext/i.test(link) ? [header] : []), ...inBody]
}

function byConnection({ call, signs, recordsPath }: Evidence): Candidate[] {
  const [, connection, field = ''] = /^(.*\/([^/]+))\/(edges|nodes|items)(\/|$)/.exec(recordsPath) ?? []
  const [from, hasMore] = [`${connection}/pageInfo/endCursor`, `${connection}/pageInfo/hasNextPage`]
  const hasPageInfo = [from, hasMore].every((wanted) => signs.some(({ place }) => place === wanted))
  const edits = takeCursor(operationOf(call.json) ?? '', field, hasPageInfo)
  const clue = `"${field}" is a GraphQL connection`
  return edits
    ? [
        {
          paginate: { type: 'cursor', from, hasMore },
          edits,
          path: [],
          summary: 'Cursor from pageInfo, sent as a GraphQL variable',
          clue,
        },
      ]
    : []
}
