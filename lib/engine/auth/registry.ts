import type { AuthConfig, AuthOf } from '../../model/schema/auth'
import type { Auth, AuthTools } from './auth'
import { apiKey, basic, bearer } from './fixed'

type Factory<Config> = (config: Config, tools: AuthTools) => Promise<Auth>

const KINDS: { [Type in AuthConfig['type']]: Factory<AuthOf<Type>> } = { basic, bearer, apiKey }

export async function createAuth(config: AuthConfig | undefined, tools: AuthTools): Promise<Auth> {
  if (!config) return { send: (request, send) => send(request) }
  return (KINDS[config.type] as Factory<AuthConfig>)(config, tools)
}
