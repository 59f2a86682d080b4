import { InletError, type Place } from '../../model/errors'

export function refusal(place: Place | undefined, message: string, fix: string): InletError {
  return new InletError({ code: 'invalid_source', message, fix, place })
}

export function tooMuch(what: string, place?: Place): InletError {
  return new InletError({ code: 'limit', message: `${what}.`, fix: 'Import less at a time, or simplify it.', place })
}

export const BY_HAND = 'Add what it does to the imported source by hand.'
