import type { JsonObject } from '../json/value'
import { type ConnectionName, findConnection, type PlacedConnection } from '../model/connections'
import { placing } from '../model/errors'
import { within } from '../model/source-file'
import { referencesOf } from '../model/syntax/expression'
import { expressionsOf } from '../model/syntax/template'
import type { AuthTools } from './auth/auth'
import { createAuth } from './auth/registry'
import { CallPlan } from './calls/plan'
import { runSequence } from './calls/run-call'
import type { Context } from './context'
import { renderText } from './expression/render'
import { Connection, type ConnectionParts } from './http/connection'
import { Network } from './http/network'
import { Throttle } from './http/throttle'

/** The connections of one run, each opened when it is first needed. */
export class Connections {
  private readonly opened = new Map<ConnectionName, Promise<Connection>>()

  constructor(private readonly context: Context) {}

  readonly get = (name: ConnectionName): Promise<Connection> => {
    const connection = this.opened.get(name) ?? this.open(name)
    this.opened.set(name, connection)
    return connection
  }

  async toolsFor(name: ConnectionName): Promise<AuthTools> {
    return this.toolsOf(name, await this.partsOf(name))
  }

  private async open(name: ConnectionName): Promise<Connection> {
    const parts = await this.partsOf(name)
    const { config, locate } = parts
    const auth =
      config.auth && (await createAuth(config.auth, this.toolsOf(name, parts)).catch(placing(locate, 'auth')))
    return new Connection({ ...parts, auth })
  }

  private async partsOf(name: ConnectionName): Promise<ConnectionParts> {
    const { context } = this
    const { config, path } = findConnection(context.file.source, name) as PlacedConnection
    const locate = within(context.file.locate, ...path)
    return {
      config,
      locate,
      context,
      network: await Network.open(config, locate, context),
      throttle: new Throttle(config, this.idOf(name), context),
    }
  }

  private idOf(name: ConnectionName): string {
    const { source, environment } = this.context.file
    return JSON.stringify([source.name, name, ...(environment === 'development' ? [environment] : [])])
  }

  private toolsOf(name: ConnectionName, { config, locate, network }: ConnectionParts): AuthTools {
    const { context } = this
    const id = this.idOf(name)
    const { url = '', concurrency, retries, timeout } = config
    const comesFromLogin = expressionsOf(url)
      .flatMap(referencesOf)
      .some(({ root }) => root === 'vars')
    return {
      context,
      id,
      masker: context.masker,
      text: (template) => renderText(template, context.scope),
      // With a throttle of its own, because the requests that wait for it hold every place in the other.
      bare: () =>
        new Connection({
          config: { url: comesFromLogin ? undefined : url, concurrency, retries, timeout },
          locate: within(locate, 'auth'),
          context,
          network,
          throttle: new Throttle({ concurrency }, id, context),
          jar: new Map(),
        }),
      runLogin: async (calls, bare) => {
        const vars: JsonObject = {}
        const connectionOf = async (other: ConnectionName) =>
          other === undefined || other === name ? bare : this.get(other)
        const plans = CallPlan.all(calls, within(locate, 'auth', 'calls'), { context, connectionOf })
        await runSequence(plans, { scope: { ...context.scope, vars }, emit: async (output) => output.deliver() })
        return vars
      },
    }
  }
}
