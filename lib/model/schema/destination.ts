import * as z from 'zod'
import { atMostOneOf, credential, template } from './values'

export const POSTGRES_PORT = 5432

export const postgres = z
  .strictObject({
    type: z.literal('postgres'),
    host: template.describe('The name or address of the server, such as db.example.com.'),
    port: z.int().min(1).max(65_535).default(POSTGRES_PORT).describe('The port of the server.'),
    encryption: z
      .enum(['verified', 'unverified', 'off'])
      .optional()
      .describe("TLS, with or without checking the server's certificate. Default: verified, but off on this machine."),
    ca: template
      .meta({ file: 'text' })
      .optional()
      .describe("The certificates to trust, as PEM, if the server's own has a private issuer."),
    database: template.describe('The database, which must exist.'),
    user: template.describe('A user who may create schemas in it.'),
    password: credential.optional().describe("The user's password."),
  })
  .meta({ title: 'Another Postgres server' })

export const s3 = z.strictObject({
  bucket: template.describe('The bucket, which must exist.'),
  prefix: template.optional().describe('The folder in the bucket, such as lake/raw.'),
  region: template.default('us-east-1').describe("The bucket's region."),
  endpoint: template.optional().describe('For MinIO, R2 and the like: the URL of the service. Default: Amazon S3.'),
  pathStyle: z
    .boolean()
    .optional()
    .describe(
      'Whether the bucket goes in the path, and not in the host name. Default: with an endpoint, or a dot in its name.',
    ),
  accessKeyId: template.describe('The id of the access key.'),
  secretAccessKey: credential.describe('The secret of the access key.'),
  sessionToken: credential.optional().describe('For temporary credentials: their session token.'),
})

export const parquet = z
  .strictObject({
    type: z.literal('parquet'),
    path: template.optional().describe('A folder. In the web app it is inside the export folder, the default.'),
    s3: s3.optional().describe('A bucket, in place of a folder.'),
  })
  .check(atMostOneOf('path', 's3'))
  .meta({ title: 'Parquet files' })

const destination = z.discriminatedUnion('type', [postgres, parquet])

export const destinationKeys = {
  destination: destination.optional().describe("Where the tables go. Default: Inlet's own database."),
  fileStorage: s3.optional().describe('An S3 bucket that receives a copy of each raw file.'),
}

export type PostgresConfig = z.output<typeof postgres>
export type ParquetConfig = z.output<typeof parquet>
export type S3Config = z.output<typeof s3>
