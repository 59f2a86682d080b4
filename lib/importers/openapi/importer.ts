import type { Importer } from '../importer'

const IN_YAML = /^\ufeff?["']?(?:openapi|swagger)["']?[ \t]*:\s*["']?\d/m
// Minified or indented, JSON has no column by which to tell its top level, so its other keys must agree.
const IN_JSON = [/^\s*\{/, /"(?:openapi|swagger|swaggerVersion)"\s*:\s*"?\d/, /"(?:paths|info|apis)"\s*:/]

export const openapi: Importer = {
  recognises: ({ text }) => IN_YAML.test(text) || IN_JSON.every((sign) => sign.test(text)),
  convert: async (files, options) => (await import('./convert')).convert(files, options),
}
