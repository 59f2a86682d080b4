import { setFlagsFromString } from 'node:v8'
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { version } from '../../package.json'
import { EXPORT_FORMATS } from '../warehouse/export/formats'
import { reportFailure } from './failure'

// V8 would optimise undici's WebAssembly parser after one response, and make a short run wait for that at exit.
setFlagsFromString('--wasm-tiering-budget=200000000')
// Newer versions of Node have this. Without it, pg loads all of fetch to find out where it runs.
globalThis.navigator ??= { userAgent: `Node.js/${process.versions.node}` } as Navigator

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.')
  return Number(text)
}

const json = () => new Option('--json', 'print the result as JSON')
const collect = (value: string, values: string[] = []) => [...values, value]
const param = (what = 'set a parameter') =>
  new Option('--param <name=value>', `${what} (repeatable)`).argParser(collect)

const environment = () =>
  new Option('--env <name>', 'the environment (default: development, if the source has one)').choices([
    'development',
    'production',
  ])

function readingFiles(command: Command, what = "source files, or another tool's"): Command {
  return command
    .argument('<file...>', what)
    .option('--url <base>', "for another tool's files: the base URL of the API, in place of theirs")
    .option('--endpoint <name>', 'for OpenAPI: an endpoint, by path or table; * is any text (repeatable)', collect)
}

function withInputs(command: Command): Command {
  return readingFiles(command)
    .option('--sync <name>', 'only this sync')
    .addOption(param())
    .addOption(environment())
    .option('--date <yyyy-mm-dd>', 'the data date, run.date (default: yesterday)')
    .option('--time <instant>', 'the scheduled time, run.time, as in 2024-01-31T06:00+08:00 (default: now)')
    .addOption(json())
}

function readingTables(command: Command): Command {
  return command
    .option('--source <file>', "read the destination of this source file, and not Inlet's own database")
    .addOption(environment())
    .addOption(param())
}

const program = new Command('inlet')
  .description('Turns any REST API into Postgres tables.')
  .version(version)
  .exitOverride()
  .showHelpAfterError('Add --help to see the usage.')
  .addHelpText(
    'after',
    `
Environment:
  DATABASE_URL        a Postgres server (default: the embedded database)
  INLET_DATA_DIR      the embedded database, raw files and the encryption key (default: ~/.inlet)
  INLET_EXPORT_DIR    Parquet files of a destination with no path (default: exports in INLET_DATA_DIR)
  INLET_SECRET_NAME   the value of {{ secrets.name }}

Exit status: 0 done, 1 a run failed, 2 bad usage, a bad file or a missing secret.`,
  )

// Each command loads only its own code, so that a small run starts quickly.
program
  .command('start')
  .description('open the web app')
  .option('--port <number>', 'the port to listen on', wholeNumber, 4680)
  .option('--host <address>', 'the address to listen on', '127.0.0.1')
  .option('--no-open', 'do not open a browser')
  .action(async (options) => (await import('./start')).start(options))

program
  .command('worker')
  .description('take runs from the queue, beside the worker of the web app')
  .option('--concurrency <number>', 'the most runs at once (default: INLET_CONCURRENCY, or 8)')
  .action(async (options) => (await import('./worker')).worker(options))

withInputs(program.command('run'))
  .description('run every sync of a source, or one')
  .option('--full', 'rebuild the tables from nothing')
  .option('--files <folder>', 'where raw files go (default: files/SOURCE in INLET_DATA_DIR)')
  .action(async (files, options) => (await import('./run')).run(files, options))

withInputs(program.command('backfill'))
  .description('run once for each date of a range')
  .requiredOption('--from <yyyy-mm-dd>', 'the first date')
  .requiredOption('--to <yyyy-mm-dd>', 'the last date, included')
  .option('--scheduled', "run for each time of the sync's schedule, and not once a date")
  .option('--files <folder>', 'the folder that receives raw files')
  .action(async (files, options) => (await import('./backfill')).backfill(files, options))

withInputs(program.command('preview'))
  .description('show the first rows, and write nothing')
  .option('--side-effects', 'also send requests that may change something')
  .option('--rows <number>', 'rows to show of each table', wholeNumber, 10)
  .action(async (files, options) => (await import('./preview')).preview(files, options))

readingFiles(program.command('test'))
  .description('test the connections and the destination of a source, stage by stage')
  .option('--connection <name>', 'only this connection')
  .addOption(environment())
  .addOption(param())
  .addOption(json())
  .action(async (files, options) => (await import('./test')).test(files, options))

readingFiles(program.command('validate'))
  .description('check source files, and send no request')
  .addOption(json())
  .action(async (files, options) => (await import('./validate')).validate(files, options))

readingFiles(program.command('import'), 'the files of one source')
  .description("print another tool's files as a source file")
  .addOption(param('for DataWorks: assign a scheduling parameter, such as day=$bizdate'))
  .option('--list', 'for OpenAPI: list the endpoints, and mark those that are chosen')
  .action(async (files, options) => (await import('./import')).importCommand(files, options))

readingTables(program.command('query'))
  .description('read what was loaded')
  .argument('<sql>', 'one read-only statement')
  .addOption(json())
  .action(async (sql, options) => (await import('./query')).query(sql, options))

readingTables(program.command('export'))
  .description('write a table as CSV, NDJSON or Parquet, or a sync as RSD')
  .argument('<schema.table>', 'a table or a view; for rsd, a source file')
  .addOption(
    new Option(
      '--format <format>',
      'csv is safe for spreadsheets, plain-csv alters nothing (default: by --output, or csv)',
    ).choices([...Object.keys(EXPORT_FORMATS), 'rsd']),
  )
  .option('--sync <name>', 'for rsd: the sync, if the source has several')
  .option('--output <file>', 'the file to write (default: standard output)')
  .action(async (table, options) => (await import('./export')).exportCommand(table, options))

program
  .command('schema')
  .description('print the JSON Schema of source files, for editors')
  .action(async () => (await import('./schema')).schema())

program
  .command('backup')
  .description('write the embedded database to a file, even while Inlet runs')
  .argument('<file>', 'a new file, such as inlet.tar.gz')
  .action(async (file) => (await import('./backup')).backupCommand(file))

program
  .command('restore')
  .description('make a backup the embedded database')
  .argument('<file>', 'a file that `inlet backup` wrote')
  .option('--replace', 'set aside the database that is there')
  .option('--without-key', "go on although the key of the backup's secrets is lost")
  .action(async (file, options) => (await import('./backup')).restoreCommand(file, options))

program
  .command('move')
  .description('copy the embedded database to the Postgres server in DATABASE_URL')
  .action(async () => (await import('./backup')).moveCommand())

program
  .command('rotate-key')
  .description('encrypt the stored secrets and tokens under a new key')
  .action(async () => (await import('./rotate-key')).rotateKey())

program
  .command('reset-password')
  .description("give a user a new password, and end the user's sessions")
  .argument('<email>', 'the email that the user signs in with')
  .action(async (email) => (await import('./reset-password')).resetPassword(email))

// `inlet query … | head` closes the pipe early, which is no fault.
process.stdout.on('error', () => process.exit())

try {
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2
  else reportFailure(error, process.argv.includes('--json'))
}
