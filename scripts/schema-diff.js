// Prisma's schema engine, in its WebAssembly build. The API is internal, so the package is pinned exactly.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { PrismaPg } from '@prisma/adapter-pg'
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils'
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg'
import pg from 'pg'

const engineFolder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm/schema_engine_bg'))
globalThis.PRISMA_WASM_PANIC_REGISTRY = { set_message: console.error }
const { instance } = await WebAssembly.instantiate(readFileSync(join(engineFolder, 'schema_engine_bg.wasm')), {
  './schema_engine_bg.js': bindings,
})
bindings.__wbg_set_wasm(instance.exports)
instance.exports.__wbindgen_start()

// The adapter refuses the catalogue's "char", "char"[] and name[], so they are relabelled as text and text[].
const TEXT_TYPE_FOR = { 18: 25, 1002: 1009, 1003: 1009 }

function relabelTypes({ fields }) {
  for (const field of fields) field.dataTypeID = TEXT_TYPE_FOR[field.dataTypeID] ?? field.dataTypeID
}

async function catalogueReader(pool) {
  pool.on('connect', (client) => client.connection.prependListener('rowDescription', relabelTypes))
  const factory = new PrismaPg(pool)
  const adapter = await factory.connect()
  const query = adapter.queryRaw.bind(adapter)
  adapter.queryRaw = async (statement) => {
    const result = await query(statement)
    // The engine panics if this column is text.
    result.columnTypes = result.columnTypes.map((type, index) =>
      result.columnNames[index] === 'constraint_type' ? ColumnTypeEnum.Character : type,
    )
    return result
  }
  factory.connect = async () => adapter
  return bindMigrationAwareSqlAdapterFactory(factory)
}

/** The SQL that would make the database at `url` match the Prisma schema: empty when they agree. */
export async function schemaDiff(url, schema) {
  // The engine does not recognise a column's default if Postgres prints it with its schema.
  const onConnect = (client) => client.query('SET search_path = _inlet_app, pg_catalog')
  const pool = new pg.Pool({ connectionString: url, onConnect })
  const files = [{ path: 'schema.prisma', content: schema }]
  try {
    const datamodels = [['schema.prisma', schema]]
    const engine = await bindings.SchemaEngine.new({ datamodels }, () => {}, await catalogueReader(pool))
    const { exitCode, stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    })
    if (exitCode !== 0 && !stdout) throw new Error(`The schema engine ended with code ${exitCode}.`)
    return exitCode === 0 ? '' : stdout
  } finally {
    await pool.end()
  }
}
