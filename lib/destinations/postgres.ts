import { isIP } from 'node:net'
import { explainConnecting } from '../database/server'
import type { Context } from '../engine/context'
import { addressesOf } from '../engine/http/dial'
import { explainFault } from '../engine/http/network-fault'
import { InletError, placed } from '../model/errors'
import type { PostgresConfig } from '../model/schema/destination'
import { type Borrowed, borrowPool } from './pools'
import { rendered } from './settings'

const HOST_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u
const THIS_MACHINE = /^(localhost|127(\.\d+){3}|::1)$/i

/** A pool that has just reached the server. The caller gives it back. */
export async function connectPostgres(config: PostgresConfig, context: Context): Promise<Borrowed> {
  const settings = await rendered(config, ['destination'], context)
  const { host, port, database, user, password = '', ca } = settings
  const invalid = (key: string, message: string, fix: string) =>
    new InletError({ code: 'invalid_source', message, fix, place: context.file.locate('destination', key) })
  // For an empty setting, pg would take the PG variables of this process.
  for (const key of ['host', 'database', 'user'] as const)
    if (settings[key] === '') throw invalid(key, `The destination has no "${key}".`, 'Enter it.')
  if (!isIP(host) && !HOST_NAME.test(host))
    throw invalid('host', '"host" is not a host name.', 'Write it alone, with no scheme or port: db.example.com.')
  try {
    context.addresses.admit({ hostname: host, steered: false }, await addressesOf(host))
  } catch (error) {
    throw placed(
      explainFault(error, { name: host, setting: '"host"' }, false),
      context.file.locate('destination', 'host'),
    )
  }

  const encryption = settings.encryption ?? (THIS_MACHINE.test(host) && !ca ? 'off' : 'verified')
  const ssl = encryption !== 'off' && { host, ca: ca || undefined, rejectUnauthorized: encryption === 'verified' }
  const borrowed = borrowPool({ host, port, database, user, password, ssl })
  try {
    await borrowed.pool.query('SELECT')
    return borrowed
  } catch (error) {
    borrowed.giveBack()
    const advice = 'Check "host", "port", "encryption" and "ca"'
    const target = { address: `${host}:${port}`, user, database, setting: 'the destination', advice }
    const place = context.file.locate('destination')
    throw new InletError({ code: 'database', ...explainConnecting(error, target), place })
  }
}
