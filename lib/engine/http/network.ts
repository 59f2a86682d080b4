import type { Dispatcher } from 'undici'
import type { ConnectionConfig } from '../../model/schema/connection'
import type { Locate } from '../../model/source-file'
import type { Context } from '../context'
import type { HttpRequest, HttpResponse } from './message'
import { createDispatcher, type Sending, transmit } from './transport'

export interface Route extends Sending {
  /** Whether a response, and not the source file, chose this request's origin. */
  steered: boolean
}

export type Transmit = (request: HttpRequest, route: Route) => Promise<HttpResponse>

/** The sockets of one connection. */
export class Network {
  private readonly dispatcher: Dispatcher = createDispatcher()

  static async open(_config: ConnectionConfig, _locate: Locate, context: Context): Promise<Network> {
    const network = new Network()
    context.onClose(() => network.dispatcher.destroy())
    return network
  }

  readonly transmit: Transmit = (request, route) => transmit(this.dispatcher, request, route)

  /** For a handshake that belongs to a socket: everything that `work` sends to one origin goes over the same one. */
  async onOneSocket<T>(work: (transmit: Transmit) => Promise<T>): Promise<T> {
    const dispatcher = createDispatcher({ connections: 1 })
    return work((request, route) => transmit(dispatcher, request, route)).finally(() => dispatcher.destroy())
  }
}
