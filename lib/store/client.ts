import { PrismaPg } from '@prisma/adapter-pg'
import { announceKey } from '../crypto/holders'
import { type Database, openDatabase } from '../database/open'
import { PrismaClient } from './generated/client'
import { migrate } from './migrate'

interface Store {
  database: Database
  prisma: PrismaClient
}

// Next bundles this module several times over, and `inlet start` has a copy too.
const shared = globalThis as { inletStore?: Promise<Store> }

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
  shared.inletStore ??= connect(openDatabase()).catch((error) => {
    shared.inletStore = undefined
    throw error
  })
  return shared.inletStore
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
  shared.inletStore = connect(database)
  await shared.inletStore
}

export async function closeStore(): Promise<void> {
  const store = await shared.inletStore?.catch(() => undefined)
  await store?.prisma.$disconnect()
  await store?.database.close()
  shared.inletStore = undefined
}
