import type { Importer } from '../importer'
import { holdsScript } from './signs'

export const rsd: Importer = {
  recognises: ({ name, text }) => /\.rs[db]$/i.test(name) || holdsScript(text),
  convert: async (files, options) => (await import('./convert')).convert(files, options),
}
