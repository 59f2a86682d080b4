import type { Place } from '../../model/errors'

/** A part of a manifest that has no equal here. The streams that need it are left out. */
export class Unsupported extends Error {
  constructor(
    message: string,
    public place?: Place,
  ) {
    super(message)
  }
}

/** A manifest that cannot be read at all. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly fix: string,
    readonly place: Place,
  ) {
    super(message)
  }
}
