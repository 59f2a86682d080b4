import { addKey } from '../crypto/add-key'
import { holdersOfOtherKeys } from '../crypto/holders'
import { keyFile, loadKey } from '../crypto/key'
import { openDatabase } from '../database/open'
import { reEncrypt } from '../jobs/re-encrypt'
import { InletError } from '../model/errors'

export async function rotateKey(): Promise<void> {
  const fromEnvironment = Boolean(process.env.INLET_ENCRYPTION_KEY)
  if (fromEnvironment) checkEnvironment()
  const database = await openDatabase()
  try {
    if (!fromEnvironment) await addKey()
    const key = loadKey()
    const { changed, unreadable } = await reEncrypt(database.pool, key)
    console.log(`Encrypted ${changed} stored ${changed === 1 ? 'value' : 'values'} under the key ${key.id}.`)
    if (unreadable.length > 0) {
      throw new InletError({
        code: 'missing_secret',
        message: `No known key opens these values, which were left as they were:\n${unreadable.join('\n')}`,
        fix: 'Restore the key that they were encrypted with and run this again, or enter the secrets again.',
      })
    }
    console.log(
      fromEnvironment
        ? 'INLET_OLD_ENCRYPTION_KEY can now be removed.'
        : `Back up ${keyFile()}. Its first line is the new key; the others only decrypt.`,
    )
  } finally {
    await database.close()
  }
}

function checkEnvironment(): void {
  if (!process.env.INLET_OLD_ENCRYPTION_KEY) {
    throw new InletError({
      code: 'usage',
      message: 'The key comes from INLET_ENCRYPTION_KEY, which Inlet cannot change.',
      fix: 'Move it to INLET_OLD_ENCRYPTION_KEY, set INLET_ENCRYPTION_KEY to a new key (`openssl rand -hex 32`), restart Inlet with both, and run this again.',
    })
  }
  const holders = holdersOfOtherKeys(loadKey().id)
  if (holders.length === 0) return
  throw new InletError({
    code: 'busy',
    message: `Inlet is running with another key (process ${holders.join(', ')}), and could not read the new values.`,
    fix: 'Restart it with both INLET_ENCRYPTION_KEY and INLET_OLD_ENCRYPTION_KEY, and run this again.',
  })
}
