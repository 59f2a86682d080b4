import type { AuthConfig, AuthOf } from '../../model/schema/auth'
import type { Auth, AuthTools } from './auth'
import { apiKey, basic, bearer } from './fixed'
import { login } from './login'
import { oauth2 } from './oauth2'

type Factory<Config> = (config: Config, tools: AuthTools) => Promise<Auth>

const KINDS: { [Type in AuthConfig['type']]: Factory<AuthOf<Type>> } = { basic, bearer, apiKey, oauth2, login }

export function createAuth(config: AuthConfig, tools: AuthTools): Promise<Auth> {
  return (KINDS[config.type] as Factory<AuthConfig>)(config, tools)
}
