import type { Importer } from '../importer'

const STARTS_AS_JSON = /^\s*(?:[{[]|\/[/*]|```)/
const SIGNS =
  /"(?:stepType|securityProtocol|envType)"\s*:\s*"|"(?:defaultHeader|[cC]onnectionProperties)"\s*:|"name"\s*:\s*"restapireader"|"kind"\s*:\s*"(?:Node|(?:Cycle|Manual)?Workflow)"/
const OTHER_FORMATS = /"(?:openapi|swagger|apiVersion)"\s*:\s*"|"syncs"\s*:\s*\{|"DeclarativeSource"/
// The same words may stand in a request's own body, and so prove nothing beside a step.
const STEP = /"stepType"\s*:\s*"restapi"/i

export const dataworks: Importer = {
  recognises: ({ text }) =>
    STARTS_AS_JSON.test(text) && (STEP.test(text) || (SIGNS.test(text) && !OTHER_FORMATS.test(text))),
  convert: async (files, options) => (await import('./convert')).convert(files, options),
}
