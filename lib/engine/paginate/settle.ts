import { stringifyJson, textOf } from '../../json/stringify'
import { InletError } from '../../model/errors'
import type { PaginateConfig } from '../../model/schema/paginate'
import type { Scope } from '../expression/evaluate'
import { render } from '../expression/render'

/** A call's `paginate` as it stands for one walk: with a number where a template may stand for one. */
export type Settled<Config = PaginateConfig> = {
  [Key in keyof Config]: Key extends 'size' | 'end' ? Exclude<Config[Key], string> : Config[Key]
}

export async function settle(config: PaginateConfig | undefined, scope: Scope): Promise<Settled | undefined> {
  if (!config) return undefined
  const size = await sizeOf(config, scope)
  return config.type === 'page'
    ? { ...config, size, end: await numberOf('end', config.end, scope) }
    : { ...config, size }
}

export const sizeOf = ({ size }: PaginateConfig, scope: Scope) => numberOf('size', size, scope)

/** A template that gives null leaves its key unset. */
async function numberOf(key: 'size' | 'end', given: number | string | undefined, scope: Scope) {
  if (typeof given !== 'string') return given
  const value = await render(given, scope)
  if (value === null) return undefined
  if ((key === 'size' ? /^[1-9]\d{0,14}$/ : /^-?\d{1,15}$/).test(textOf(value))) return Number(textOf(value))
  throw new InletError({
    code: 'template',
    message: `"${key}" is ${stringifyJson(value).slice(0, 80)}, which is not a whole number${key === 'size' ? ' above 0' : ''}.`,
    fix: `Check what ${given} gives.`,
  })
}
