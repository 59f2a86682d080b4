import type { AuthConfig, AuthOf } from '../../model/schema/auth'
import type { Auth, AuthTools } from './auth'
import { apiKey, basic, bearer } from './fixed'
import { login } from './login'
import { oauth2 } from './oauth2'

type Factory<Config> = (config: Config, tools: AuthTools) => Promise<Auth>

const KINDS: { [Type in AuthConfig['type']]: Factory<AuthOf<Type>> } = {
  basic,
  bearer,
  apiKey,
  oauth2,
  login,
  oauth1: async (config, tools) => (await import('./oauth1')).oauth1(config, tools),
  ntlm: async (config, tools) => (await import('./ntlm')).ntlm(config, tools),
  digest: async (config, tools) => (await import('./digest')).digest(config, tools),
  jwt: async (config, tools) => (await import('./jwt')).jwt(config, tools),
  hmac: async (config, tools) => (await import('./hmac')).hmac(config, tools),
  awsSigV4: async (config, tools) => (await import('./aws')).awsSigV4(config, tools),
}

export function createAuth(config: AuthConfig, tools: AuthTools): Promise<Auth> {
  return (KINDS[config.type] as Factory<AuthConfig>)(config, tools)
}
