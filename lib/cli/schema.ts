import { sourceJsonSchema } from '../model/json-schema'
import { printJson } from './terminal'

export function schema(): void {
  printJson(sourceJsonSchema())
}
