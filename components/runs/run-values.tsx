import { Card, CardNote, TABLE } from '@/components/ui/card'
import { formatNumber } from '@/components/ui/format'
import type { RunDetails, SavedState } from '@/lib/store/run-details'

const VALUES = 'font-mono text-xs wrap-anywhere [&_td]:align-top'

export function Parameters({ details: { run, params } }: { details: RunDetails }) {
  const entries = [
    ...Object.entries(run ?? {}).map(([name, value]) => [`run.${name}`, value]),
    ...Object.entries(params).map(([name, value]) => [`params.${name}`, value]),
  ]
  return (
    <Card title="Parameters">
      <table className={TABLE}>
        <thead>
          <tr>
            <th className="w-2/5">Name</th>
            <th>Value</th>
          </tr>
        </thead>
        <tbody className={VALUES}>
          {entries.map(([name, value]) => (
            <tr key={name}>
              <td className="text-soft">{name}</td>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  )
}

function valuesOf(saved?: SavedState): Map<string, string> {
  return new Map([
    ...Object.entries(saved?.state ?? {}).map(([name, value]) => [`state.${name}`, value] as const),
    ...(saved?.positions ?? []).map(({ call, scope, value }) => [`Position of ${call} ${scope}`, value] as const),
  ])
}

export function State({ details }: { details: RunDetails }) {
  const [before, after] = [valuesOf(details.before), valuesOf(details.after)]
  const names = [...new Set([...before.keys(), ...after.keys()])]
  const { positions = [], positionCount = 0 } = details.after ?? details.before ?? {}
  const cut = positionCount > positions.length && (
    <p className="text-xs text-faint">
      The first {positions.length} of {formatNumber(positionCount)} positions
    </p>
  )
  return (
    <Card title="State" aside={cut}>
      {names.length === 0 ? (
        <CardNote>No state or position was read or saved.</CardNote>
      ) : (
        <table className={TABLE}>
          <thead>
            <tr>
              <th>Name</th>
              <th>Before</th>
              <th>After</th>
            </tr>
          </thead>
          <tbody className={`${VALUES} text-soft`}>
            {names.map((name) => (
              <tr key={name}>
                <td>{name}</td>
                <td>{before.get(name) ?? '–'}</td>
                <td
                  className={details.after && before.get(name) !== after.get(name) ? 'font-semibold text-accent' : ''}
                >
                  {details.after ? (after.get(name) ?? '–') : 'not saved'}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Card>
  )
}
