import type * as z from 'zod'
import type { Place } from '../model/errors'
import { checkAgainst } from '../model/explain-issues'
import type { Locate } from '../model/source-file'
import type { Finding } from './importer'

/** The findings of one import. */
export class Report {
  readonly findings: Finding[] = []

  get hasErrors(): boolean {
    return this.findings.some(({ kind }) => kind === 'error')
  }

  refuse(place: Place, message: string, fix?: string): undefined {
    this.findings.push({ kind: 'error', message, fix, place })
  }

  omit(place: Place, message: string, fix?: string): undefined {
    this.findings.push({ kind: 'omitted', message, fix, place })
  }

  warn(place: Place, message: string, fix?: string): undefined {
    this.findings.push({ kind: 'warning', message, fix, place })
  }

  check<T>(schema: z.ZodType<T>, { value, at }: { value: unknown; at: Locate }) {
    const { data, problems } = checkAgainst(schema, value, at)
    for (const { place, message, fix } of problems) this.refuse(place ?? at(), message, fix)
    return data === undefined ? undefined : { value: data, at }
  }
}
