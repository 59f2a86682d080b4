// The way back from a converted source to the lines of the files that it came from.
import { isObject } from '../json/value'
import type { KeyPath, Place } from '../model/errors'
import type { Locate } from '../model/source-file'

class Traced {
  constructor(
    readonly place: Place,
    readonly value: unknown,
  ) {}
}

/** Says where a part of a source was written. What is inside it is from there too, unless it says otherwise. */
export function from(place: Place, value: unknown): unknown {
  return value === undefined ? undefined : new Traced(place, value)
}

/** Takes the marks out, and every key whose value is undefined. */
export function trace(marked: unknown, file: string): { value: unknown; locate: Locate } {
  const places = new Map<string, Place>()
  const keyOf = (path: KeyPath) => JSON.stringify(path.map(String))
  function strip(value: unknown, path: KeyPath): unknown {
    if (value instanceof Traced) {
      places.set(keyOf(path), value.place)
      return strip(value.value, path)
    }
    if (Array.isArray(value)) return value.map((item, index) => strip(item, [...path, index]))
    if (!isObject(value)) return value
    const present = Object.entries(value).filter(([, field]) => field !== undefined)
    return Object.fromEntries(present.map(([key, field]) => [key, strip(field, [...path, key])]))
  }
  const locate: Locate = (...path) => {
    for (let length = path.length; length >= 0; length--) {
      const place = places.get(keyOf(path.slice(0, length)))
      if (place) return { ...place, path }
    }
    return { file, line: 1, path }
  }
  return { value: strip(marked, []), locate }
}

/** For a key that a person would leave out rather than write `{}` or `[]`. */
export function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.values(value).some((field) => field !== undefined) ? value : undefined
}
