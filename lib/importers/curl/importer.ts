import { toProblem } from '../../model/errors'
import type { Conversion, Finding, Importer, InputFile } from '../importer'
import { isCurlCommand } from './command'

export const curl: Importer = {
  recognises: ({ text }) => isCurlCommand(text),

  async convert(files, options): Promise<Conversion> {
    const [{ readEndpoint }, { sourceOf }] = await Promise.all([import('./endpoint'), import('./write')])
    const [first, ...others] = files as [InputFile, ...InputFile[]]
    const place = { file: first.name, line: 1, path: [] }
    try {
      const endpoint = readEndpoint(first.text)
      const findings = endpoint.findings.map(
        ({ incomplete, ...note }): Finding => ({ ...note, kind: incomplete ? 'omitted' : 'warning', place }),
      )
      for (const { name } of others)
        findings.push({
          kind: 'omitted',
          message: 'Each command makes a source of its own.',
          fix: 'Import this file by itself.',
          place: { ...place, file: name },
        })
      return {
        source: sourceOf({ ...endpoint, baseUrl: options.url ?? endpoint.baseUrl }),
        findings,
        secrets: endpoint.secrets,
      }
    } catch (error) {
      const { message, fix } = toProblem(error)
      return { findings: [{ kind: 'error', message, fix, place }] }
    }
  },
}
