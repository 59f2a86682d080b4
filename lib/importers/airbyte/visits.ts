// Airbyte reads a parent stream again for each of its substreams. Here they form one tree, and it is read once.
import { columnNameOf } from '../../engine/shape/column-name'
import { MAX_NAME_BYTES } from '../../model/schema/values'
import type { Part } from './part'
import { Unreadable } from './refusal'

const MOST_VISITS = 5000
const NOT_OF_THE_DATA = ['schema_loader', 'primary_key', 'state_migrations']

/** A stream at one place in the tree. */
export class Visit {
  readonly children = new Map<string, Visit>()
  /** The stream as the manifest lists it. One that is only a parent has no table. */
  listed?: Part
  conditions: Part[] = []

  constructor(
    readonly stream: Part,
    readonly above?: Visit,
    /** The parents whose records it is read for, each with its ParentStreamConfig. */
    readonly links: Link[] = [],
  ) {}

  get name(): string {
    const name = columnNameOf([(this.listed ?? this.stream).get('name')?.text ?? 'stream'])
    return name.slice(0, new TextEncoder().encodeInto(name, new Uint8Array(MAX_NAME_BYTES - 3)).read)
  }

  /** Itself and everything below it. */
  get family(): Visit[] {
    return [this, ...[...this.children.values()].flatMap((child) => child.family)]
  }

  /** A substream must see all its parents on every run, unless it says that it changes only when they do. */
  get isNeededInFull(): boolean {
    return [...this.children.values()].some(
      (child) =>
        child.isNeededInFull ||
        !child.links.some(({ visit, config }) => visit === this && config.flag('incremental_dependency')),
    )
  }
}

export interface Link {
  config: Part
  visit: Visit
}

export function routersOf(stream: Part): Part[] {
  const retriever = stream.need('retriever').only('SimpleRetriever')
  for (const key of ['stream_slicer', 'pagination_reset']) retriever.get(key)?.refuse(`"${key}" has no equal in Inlet.`)
  const routers = retriever.list('partition_router').flatMap(({ items }) => items)
  for (const router of routers) if (!/^(List|Substream)PartitionRouter$/.test(router.type())) router.refuseType()
  return routers
}

/** A stream that reads differently once it has a state is taken as it reads without one. */
function plainStream(stream: Part): Part {
  return (stream.type() === 'StateDelegatingStream' ? stream.need('full_refresh_stream') : stream).only(
    'DeclarativeStream',
  )
}

export class Tree {
  readonly root: Visit
  private size = 0

  constructor(manifest: Part) {
    this.root = new Visit(manifest)
  }

  /** The parents of one router are alternatives, and several routers multiply. */
  place(given: Part, under = this.root, variant = ''): Visit[] {
    const stream = plainStream(given)
    const identity = variant + stream.fingerprint(NOT_OF_THE_DATA) + (stream.get('name')?.text ?? '')
    let spots = [{ under, links: [] as Link[], choices: '' }]
    for (const router of routersOf(stream).filter((each) => each.type() === 'SubstreamPartitionRouter')) {
      spots = spots.flatMap((spot) =>
        router.need('parent_stream_configs').items.flatMap((config, index) => {
          config.list('lazy_read_pointer')[0]?.refuse('"lazy_read_pointer" has no equal in Inlet.')
          const parents = this.place(config.need('stream'), spot.under)
          return parents.map((visit) => ({
            under: visit,
            links: [...spot.links, { config, visit }],
            choices: `${spot.choices}${index} `,
          }))
        }),
      )
    }
    return spots.map(({ under, links, choices }) => {
      const visit = under.children.get(choices + identity) ?? new Visit(stream, under, links)
      under.children.set(choices + identity, visit)
      if (++this.size > MOST_VISITS)
        throw new Unreadable(
          `With their parents, there are more than ${MOST_VISITS} streams.`,
          'Split the manifest.',
          stream.place,
        )
      return visit
    })
  }
}
