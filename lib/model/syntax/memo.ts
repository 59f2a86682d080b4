const MOST_ENTRIES = 5000

/** Remembers what a parser made of each text. It starts afresh when full, so a long-lived process stays small. */
export function memo<T>(parse: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>()
  return (text) => {
    let parsed = known.get(text)
    if (parsed === undefined) {
      if (known.size >= MOST_ENTRIES) known.clear()
      parsed = parse(text)
      known.set(text, parsed)
    }
    return parsed
  }
}
