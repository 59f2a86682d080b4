import { PrismaPg } from '@prisma/adapter-pg'
import { announceKey } from '../crypto/holders'
import { type Database, openDatabase } from '../database/open'
import { processWide } from '../system/process-wide'
import { PrismaClient } from './generated/client'
import { migrate } from './migrate'

interface Store {
  database: Database
  prisma: PrismaClient
}

const current = processWide<{ store?: Promise<Store> }>('store', () => ({}))

// On the embedded database, a transaction waits behind any table that is being published.
const TRANSACTION_LIMITS = { maxWait: 120_000, timeout: 120_000 }

async function connect(opening: Database | Promise<Database>): Promise<Store> {
  const database = await opening
  try {
    await migrate(database.pool)
  } catch (error) {
    await database.close()
    throw error
  }
  announceKey()
  // A pool of its own with the same settings, so that busy loads cannot keep pages waiting for a connection.
  const adapter = new PrismaPg({ ...database.pool.options })
  return { database, prisma: new PrismaClient({ adapter, transactionOptions: TRANSACTION_LIMITS }) }
}

function getStore(): Promise<Store> {
  current.store ??= connect(openDatabase()).catch((error) => {
    current.store = undefined
    throw error
  })
  return current.store
}

/** This process's database, opened and migrated on first use. */
export async function getDatabase(): Promise<Database> {
  return (await getStore()).database
}

export async function getPrisma(): Promise<PrismaClient> {
  return (await getStore()).prisma
}

/** Migrates `database` and makes it this process's database. `closeStore` closes it. */
export async function openStore(database: Database): Promise<void> {
  await closeStore()
  current.store = connect(database)
  await current.store
}

export async function closeStore(): Promise<void> {
  const store = await current.store?.catch(() => undefined)
  await store?.prisma.$disconnect()
  await store?.database.close()
  current.store = undefined
}
