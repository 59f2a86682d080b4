import type { Place } from '../../model/errors'
import { freeName, identifierOf } from '../names'
import { from } from '../origins'
import { literal } from '../templates'

export interface Connection {
  url: string
  auth?: object
  headers?: object
  query?: object
}

/** Calls with the same origin and credentials share a connection. The first is the source's own. */
export class Connections {
  private readonly known = new Map<string, { name?: string; config: Connection; place: Place }>()
  private firstUrl?: string

  /** `base` takes the place of the first origin that the files name. */
  constructor(readonly base?: string) {}

  /** The URL to use, and the part of a path that it already holds. */
  rebase(url: string): { url: string; holds: string } {
    this.firstUrl ??= url
    if (this.base === undefined || url !== this.firstUrl) return { url, holds: '' }
    return { url: literal(this.base), holds: this.base.replace(/^\w+:\/\/[^/]*|\/$/g, '') }
  }

  nameOf(config: Connection, place: Place): string | undefined {
    const key = JSON.stringify(config)
    if (!this.known.has(key)) {
      const host = identifierOf(/\/\/([\w.-]+)/.exec(config.url)?.[1] ?? 'api')
      const names = new Set([...this.known.values()].map(({ name }) => name))
      this.known.set(key, {
        config,
        place,
        name: names.size === 0 ? undefined : freeName(host, (name) => names.has(name)),
      })
    }
    return this.known.get(key)?.name
  }

  /** The keys that they add to the source. */
  get keys(): object {
    const [first, ...others] = this.known.values()
    const own = Object.entries(first?.config ?? {}).map(([key, value]) => [key, first && from(first.place, value)])
    const named = others.map(({ name, config, place }) => [name, from(place, config)])
    return { ...Object.fromEntries(own), connections: others.length > 0 ? Object.fromEntries(named) : undefined }
  }
}
