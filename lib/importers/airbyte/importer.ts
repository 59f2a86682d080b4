import type { Importer } from '../importer'

const NAMED = /\btype["']?\s*:\s*["']?Declarative(?:Source|Stream)\b/
// Older manifests leave out every type that has a default.
const UNTYPED = [/^["']?streams["']?:/m, /\brecord_selector["']?:/]

export const airbyte: Importer = {
  recognises: ({ text }) => NAMED.test(text) || UNTYPED.every((sign) => sign.test(text)),
  convert: async (files, options) => (await import('./convert')).convert(files, options),
}
