import { isObject } from '../json/value'
import { InletError } from './errors'
import { readYaml } from './read-yaml'
import type { Environment } from './schema/environment'
import type { Source } from './schema/source'
import type { Locate, SourceFile } from './source-file'

export const DEVELOPMENT_SUFFIX = '_dev'

type Data = Record<string, unknown>

const objectOf = (value: unknown): Data => (isObject(value) ? value : {})
const mapValues = (value: unknown, change: (entry: Data, key: string) => Data) =>
  Object.fromEntries(Object.entries(objectOf(value)).map(([key, entry]) => [key, change(objectOf(entry), key)]))

export function hasEnvironments(text: string): boolean {
  return text.includes('environments') && isObject(objectOf(readYaml(text, '').value).environments)
}

/** The source with one environment's settings in force. It takes plain data, so that it also serves unfinished drafts. */
export function settingsIn(source: unknown, environment: Environment): unknown {
  const { environments, ...shared } = objectOf(source)
  if (!isObject(environments)) return source
  const { params, connections, ...own } = objectOf(environments[environment])
  const settings = {
    ...withParams(shared, params),
    ...own,
    connections: mapValues(shared.connections, (config, name) => ({
      ...config,
      ...objectOf(objectOf(connections)[name]),
    })),
  }
  // Even on a destination of its own: two spellings of one server cannot be told apart.
  return environment === 'production' ? settings : { ...settings, name: `${shared.name}${DEVELOPMENT_SUFFIX}` }
}

/** The source with these parameters over its own and its syncs'. */
export function withParams(source: unknown, params: unknown): Data {
  const override = (holder: Data) => ({ ...holder, params: { ...objectOf(holder.params), ...objectOf(params) } })
  return { ...override(objectOf(source)), syncs: mapValues(objectOf(source).syncs, override) }
}

/** The file that the engine runs. Its `source.name` is the schema of that environment's tables. */
export function inEnvironment(file: SourceFile, environment: Environment): SourceFile {
  const { environments, name } = file.source
  if (!environments && environment === 'production') return file
  if (!environments) {
    const message = `The source ${name} has no development environment.`
    throw new InletError({ code: 'usage', message, fix: 'Add "environments" to it, or use production.' })
  }
  const own = environments[environment] ?? {}
  const locate: Locate = (...path) => {
    const [key = '', connection = '', setting] = path
    const isOwn =
      key === 'connections' ? setting === 'url' && own.connections?.[connection] : key !== 'params' && key in own
    return isOwn ? file.locate('environments', environment, ...path) : file.locate(...path)
  }
  return { ...file, source: settingsIn(file.source, environment) as Source, locate, environment }
}
