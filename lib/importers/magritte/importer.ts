import type { Importer } from '../importer'

const SIGNS =
  /^[^#\n]{0,200}?\b(?:(?:sourceMap|restCalls)["']?\s*:|type["']?\s*:\s*["']?(?:magritte-|rest-source-adapter))/m

export const magritte: Importer = {
  recognises: ({ text }) => SIGNS.test(text),
  convert: async (files, options) => (await import('./convert')).convert(files, options),
}
