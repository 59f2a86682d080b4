import fc from 'fast-check'

export const SEEDED = { seed: 7170, numRuns: 500 }

const digits = (most: number) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`))

/** JSON numbers in every spelling, many of which a double would round or respell. */
export const numberText = fc
  .tuple(
    fc.constantFrom('', '-'),
    fc.oneof(fc.constant('0'), fc.bigInt(0n, 99_999n), fc.bigInt(10n ** 13n, 10n ** 17n), fc.bigInt(0n, 10n ** 25n)),
    fc.oneof(
      fc.constant(''),
      digits(12).map((fraction) => `.${fraction}`),
      digits(9).map((fraction) => `.00000${fraction}`),
    ),
    fc.oneof(fc.constant(''), fc.constant(''), fc.stringMatching(/^[eE][+-]?[0-9]{1,3}$/)),
  )
  .map((parts) => parts.join(''))

/** Text with whatever COPY, JSON or UTF-8 treat specially, short and long. */
export const awkwardText = fc.string({
  unit: fc.oneof(
    fc.constantFrom('\\', '"', '\t', '\n', '\r', '\0', '\b', '\\N', '\\.', '\ud800', '\udfff', '😀', '[', '1.50', 'é'),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
    fc.constant('plain text, '.repeat(9)),
  ),
})

/** Compact JSON documents. No key is a whole number, since JavaScript would move it to the front. */
export const jsonText = fc.letrec<{ value: string }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    numberText,
    fc.constantFrom('null', 'true', 'false'),
    awkwardText.map((text) => JSON.stringify(text)),
    fc.array(tie('value'), { maxLength: 4 }).map((items) => `[${items}]`),
    fc
      .uniqueArray(fc.tuple(fc.constantFrom('a', '', '__proto__', 'text', '1.50', '\\"'), tie('value')), {
        selector: ([key]) => key,
        maxLength: 4,
      })
      .map((entries) => `{${entries.map(([key, value]) => `"${key}":${value}`)}}`),
  ),
})).value
