import { InletError, type Place } from '../../model/errors'
import type { Finding } from '../importer'

export class Report {
  readonly findings: Finding[] = []

  warn(place: Place, message: string, fix?: string): void {
    this.findings.push({ kind: 'warning', message, fix, place })
  }

  omit(place: Place, message: string, fix: string): void {
    this.findings.push({ kind: 'omitted', message, fix, place })
  }
}

export function refusal(place: Place | undefined, message: string, fix: string): InletError {
  return new InletError({ code: 'invalid_source', message, fix, place })
}

export function tooMuch(what: string, place?: Place): InletError {
  return new InletError({ code: 'limit', message: `${what}.`, fix: 'Import less at a time, or simplify it.', place })
}

export const BY_HAND = 'Add what it does to the imported source by hand.'
