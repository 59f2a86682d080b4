import type { Importer } from '../importer'
import { hasTopKey } from '../top-keys'

export const openapi: Importer = {
  recognises: ({ text }) => hasTopKey(text, 'openapi', 'swagger', 'swaggerVersion'),
  convert: async (files, options) => (await import('./convert')).convert(files, options),
}
