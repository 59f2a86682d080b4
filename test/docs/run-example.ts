import { parseSource } from '../../lib/model/parse'
import { syncNamesOf } from '../../lib/model/source-file'
import { type RunOptions, runSync } from '../../lib/warehouse/run-sync'
import { type Seen, serve } from '../api'
import { useWarehouse } from '../warehouse'
import { yamlOf } from './pages'

export const SECRETS = { token: 'a-token-123', client_secret: 'a-secret-456', password: 'a-password-789' }

const ORIGIN = /https:\/\/[\w.-]+|http:\/\/127\.0\.0\.1:4680/g

/** Runs the source under a heading as it is printed, except that every origin in it becomes that of a mock. */
export function useExamples(page: string) {
  const newSource = useWarehouse()
  return async (heading: string, handler: (request: Seen) => unknown) => {
    const { pool, rows } = await newSource()
    const api = await serve(handler)
    const example = yamlOf(page).find((block) => block.heading === heading)
    if (!example) throw new Error(`${page} has no example under "${heading}".`)
    const file = parseSource(example.text.replace(ORIGIN, api.url), page)
    function run(options: Partial<RunOptions> = {}, sync = syncNamesOf(file)[0]) {
      api.requests.length = 0
      return runSync(pool, file, sync, { secrets: SECRETS, ...options })
    }
    return { api, rows, run }
  }
}
