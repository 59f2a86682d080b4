import type { Finding } from '../importer'
import type { Endpoint } from './endpoints'
import { placeholdersOf } from './operations'
import { pathOfRecords } from './records'

export const CHECK = 'Check it in a preview.'

/** What was guessed, or could not be, about an endpoint's records, its key and its parent. */
export function guessesOf(endpoint: Endpoint, key: string[]): Finding[] {
  const { id, answer, parent, parameters, part } = endpoint
  const { gives, records, rivals = [], unresolved } = answer
  const setRecords = 'Set "records" on the call, or click them in the builder.'
  const findings = unresolved.map((lost) =>
    lost.unfollowed(gives === 'list' ? 'warning' : 'omitted', `a part of the response of ${id} is unknown`),
  )
  if (gives === 'xml')
    findings.push(answer.part.finding('omitted', `${id} answers in XML, and its records are not known.`, setRecords))
  if (gives === 'unknown' && unresolved.length === 0)
    findings.push(
      answer.part.finding(
        'warning',
        `${id} does not say what it answers with, so each whole response is taken for the records.`,
        setRecords,
      ),
    )
  const guesses = [
    records !== undefined &&
      `the records are guessed to be at ${pathOfRecords(records)}${rivals.length > 0 ? ` (and not ${rivals.join(' or ')})` : ''}`,
    key.length > 0 && `the key is guessed to be ${key.at(-1)}`,
  ].filter(Boolean)
  if (guesses.length > 0) findings.push(answer.part.finding('warning', `${id}: ${guesses.join(', and ')}.`, CHECK))
  if (parent) {
    const name = placeholdersOf(endpoint.path).at(-1)
    const at = parameters.find((each) => each.in === 'path' && each.name === name)?.part ?? part
    findings.push(
      at.finding(
        'warning',
        `${id}: {${name}} is guessed to be the ${parent.field.join('.')} of each record of ${parent.endpoint.id}.`,
        CHECK,
      ),
    )
  }
  return findings
}
