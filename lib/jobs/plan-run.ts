import { checkInputs } from '../engine/context'
import { parseJson } from '../json/parse'
import { stringifyJson } from '../json/stringify'
import type { JsonObject } from '../json/value'
import { InletError } from '../model/errors'
import { usesOf } from '../model/names'
import { suggest } from '../model/nearest'
import type { Environment } from '../model/schema/environment'
import { syncOf } from '../model/source-file'
import { prepare } from './prepare'

export interface RunPlan {
  sourceId: string
  sync: string
  /** Default: production, which runs the deployed version. Development runs the latest. */
  environment?: Environment
  /** Over those of the source, the sync and the environment. */
  params?: JsonObject
}

export const paramsOf = ({ params }: { params: string | null }) => parseJson(params ?? '{}') as JsonObject

/** Finds the version to run, and refuses what could not start. */
export async function planRun({ sourceId, sync, environment = 'production', params = {} }: RunPlan) {
  const { version, file, inputs } = await prepare(sourceId, { part: { sync }, environment, params })
  const known = [
    ...Object.keys({ ...file.source.params, ...syncOf(file, sync).params }),
    ...usesOf(file.source).flatMap(({ root, member }) => (root === 'params' && member) || []),
  ]
  const unknown = Object.keys(params).find((name) => !known.includes(name))
  if (unknown !== undefined)
    throw new InletError({
      code: 'usage',
      message: `There is no parameter "${unknown}".`,
      fix: suggest(unknown, known),
    })
  const isGiven = Object.keys(params).length > 0
  checkInputs(file, { sync }, inputs)
  return { line: { sourceId, sync, environment }, version, file, params: isGiven ? stringifyJson(params) : null }
}
