import { defineConfig } from 'prisma/config'

// `prisma generate` never runs the native schema engine, but downloads it unless this names a file.
process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath

export default defineConfig({ schema: 'prisma/schema.prisma', migrations: { path: 'prisma/migrations' } })
