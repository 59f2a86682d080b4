/** A number kept as it was written, because a double would round or respell it. */
export class Exact {
  constructor(readonly text: string) {}

  toString(): string {
    return this.text
  }
}

export type Numeric = number | Exact

export const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/

export function isNumeric(value: unknown): value is Numeric {
  return typeof value === 'number' || value instanceof Exact
}

export function numberFromText(text: string): Numeric {
  const number = Number(text)
  return String(number) === text ? number : new Exact(text)
}
