// One stream as a call.

import { parentColumnOf } from '../../model/tables'
import { identifierOf } from '../names'
import { from, unlessEmpty } from '../origins'
import { slot } from '../templates'
import { addressOf } from './address'
import { accessOf } from './auth'
import type { CallKeys, Endpoint } from './connections'
import { DatetimeCursor, type Span } from './cursor'
import { rulesOf } from './error-handler'
import { follow, recordsOf } from './extractor'
import { all, choose, TRUE, truthOf } from './jinja/logic'
import { NONE, named, type Value } from './jinja/value'
import { textTemplate } from './jinja/write'
import { pagingOf } from './paginator'
import type { Part } from './part'
import { listRoute, type Parent, parentRoute, type Route, sliceOf } from './partitions'
import { readsPosition, rootsIn } from './reads'
import { Request } from './request'
import { at, type Scope } from './scope'
import { tableOf } from './table'
import { transform } from './transformations'
import { routersOf, type Visit } from './visits'

const RECORD = named('record', { kind: 'object' })

export interface Surroundings {
  scope: Scope
  endpoints: Endpoint[]
  tableOf(visit: Visit): string
  /** A name for `as` that no other call has. */
  claim(name: string): string
}

const testOf = (value: Value) => (truthOf(value) === true ? undefined : value.code)

export class StreamCall {
  private readonly scope: Scope
  private readonly retriever: Part
  private readonly cursor?: DatetimeCursor
  private readonly counter?: Part
  private readonly lists: Part[]
  private readonly readsHigher: boolean
  /** The names of its loops' items, outermost first. */
  private readonly items: string[] = []
  private call: CallKeys = {}
  private key: string[] = []
  private resumes = false
  /** Whether it is read span by span, with no position. */
  private hasSteps = false

  constructor(
    private readonly visit: Visit,
    private readonly around: Surroundings,
    private readonly above?: StreamCall,
  ) {
    const { stream } = visit
    this.scope = around.scope
    this.retriever = stream.need('retriever')
    this.lists = routersOf(stream).filter((router) => router.type() === 'ListPartitionRouter')
    this.readsHigher = /parent_slice|extra_fields/.test(this.retriever.need('requester').fingerprint())
    stream.get('file_uploader')?.refuse('A file uploader has no equal in Inlet.')
    const cursor = stream.get('incremental_sync')
    if (cursor?.type() === 'IncrementingCountCursor') this.counter = cursor
    else if (cursor) this.cursor = at(cursor, () => new DatetimeCursor(cursor.only('DatetimeBasedCursor'), this.scope))
  }

  /** The call, inside the loops that it needs, with the calls of its substreams. */
  build(): unknown {
    const { visit, around } = this
    const endpoint = at(visit.stream, () => this.settle())
    around.endpoints.push(endpoint)
    const children = [...visit.children.values()].map((child) => new StreamCall(child, around, this).build())
    this.call.calls = unlessEmpty(children)

    const routes = this.routes()
    const steps = this.hasSteps && this.cursor?.loop
    const loops = [...routes.flatMap((route) => ('forEach' in route ? [route.forEach] : [])), ...(steps ? [steps] : [])]
    const when = all(
      ...visit.conditions.map((each) => this.scope.condition(each)),
      ...routes.map((route) => route.when ?? TRUE),
    )
    const outermost = loops.reduceRight<CallKeys>((inner, forEach, index) => {
      const as = this.item(index)
      return as === 'item' ? Object.assign(inner, { forEach }) : { when: undefined, forEach, as, steps: [inner] }
    }, this.call)
    return from(visit.stream.place, Object.assign(outermost, { when: testOf(when) }))
  }

  /** Keeps a position if the records have the cursor's field and the call has a use for it. */
  private settle(): Endpoint {
    const given = this.cursor?.part ?? this.counter
    const field = given && this.visit.listed && !this.visit.isNeededInFull ? this.cursorField(given) : undefined
    if (!given) return this.convert()
    this.resumes = true
    const endpoint = this.convert(field)
    const { table, filter, paginate, query, headers, json, form, body } = endpoint.call
    const conditions = [filter, paginate?.stopIf].map((condition) => condition && slot(String(condition)))
    const isAsked = readsPosition([endpoint.path, query, headers, json, form, body, conditions])
    if (field && isAsked) return endpoint
    this.resumes = false
    // Steps that change nothing would load the same records again and again.
    this.hasSteps = this.cursor?.step !== undefined && (isAsked || readsPosition(Object(table).add) || this.isReadBelow)
    return this.convert()
  }

  private get isReadBelow(): boolean {
    return this.visit.family
      .slice(1)
      .some(({ stream }) => stream.need('retriever').need('requester').fingerprint().includes('parent_slice'))
  }

  private cursorField(cursor: Part): string[] | undefined {
    const { record, renaming } = transform(this.visit.stream, RECORD, this.scope.with({ stream_slice: this.slice() }))
    const path =
      renaming || this.cursor?.hasSeveralFormats
        ? undefined
        : follow(record, [this.scope.text(cursor.need('cursor_field'))]).path
    if (path?.root === 'record') return path.keys
    this.scope.warn(
      cursor,
      `The cursor of "${this.visit.name}" is not a field of the response in one format, so every run reads from the start.`,
    )
    return undefined
  }

  private convert(field?: string[]): Endpoint {
    const { visit, retriever, cursor, counter } = this
    const requester = retriever.need('requester').only('HttpRequester')
    for (const key of ['query_properties', 'fetch_properties_from_endpoint'])
      requester.get(key)?.refuse(`"${key}" has no equal in Inlet.`)
    const [routes, span] = [this.routes(), this.span()]
    const scope = this.scope.with({ stream_slice: this.slice() })
    const transformed = transform(visit.stream, RECORD, scope)
    const records = recordsOf(retriever, scope)
    const isFeed = cursor && span && cursor.part.flag('is_data_feed')

    const request = new Request(scope)
    const paging = (target: Request) =>
      pagingOf(retriever.get('paginator'), {
        scope,
        request: target,
        page: records.page,
        transformed: (record) => transform(visit.stream, record, scope).record,
        stopAt: isFeed ? (last) => cursor.isBefore(last, span.start) : undefined,
      })
    // The requester's own fields come first, and may read the token.
    const { token, isFirst } = paging(new Request(scope))
    const inRequest = scope.with({ next_page_token: token })
    request.read(requester, inRequest)
    const once = retriever.flag('ignore_stream_slicer_parameters_on_paginated_requests')
    const inject = (option: Part | undefined, value: Value) =>
      request.inject(option, once ? choose(isFirst, value, NONE) : value)
    for (const { option, value } of routes) inject(option, value)
    if (cursor && span) {
      inject(cursor.part.get('start_time_option'), span.start)
      inject(cursor.part.get('end_time_option'), span.end)
    }
    const start = counter?.get('start_value') && scope.value(counter.need('start_value'))
    if (counter)
      inject(counter.get('start_value_option'), this.resumes ? named('since', { kind: 'number' }) : (start ?? NONE))
    const { paginate, isSent } = paging(request)
    const address = addressOf(requester, inRequest)
    const keys = request.keys(requester.get('http_method')?.text.toUpperCase())

    const isPaged = isSent || rootsIn([address, keys]).includes('page')
    if (!isPaged) scope.warn(retriever.need('paginator'), 'This paginator never sends its token, so there is one page.')
    const partitions = routes.map(({ name, value, parentKey }) => ({
      name,
      value,
      inherited: parentKey?.map(parentColumnOf),
    }))
    const { table, key = [] } = visit.listed
      ? tableOf(
          this.around.tableOf(visit),
          visit.listed,
          { transformed, partitions, keepsRows: !field && Boolean(cursor ?? counter) },
          scope,
        )
      : {}
    this.key = key
    const { method, ...sent } = keys
    this.call = {
      ...{ when: undefined, forEach: undefined, connection: undefined, method, path: undefined, ...sent },
      paginate: isPaged ? paginate : { type: 'none', size: paginate.size, sizeParam: paginate.sizeParam },
      ...records.keys,
      filter: testOf(this.filter(transformed.record, scope, span)),
      incremental:
        field &&
        (cursor?.incremental(field) ?? { field: `/${field.join('/')}`, initial: start && textTemplate(start) }),
      ...rulesOf(requester, scope),
      table,
      as: undefined,
    }
    return {
      ...address,
      access: accessOf(requester, this.scope),
      call: this.call,
      place: requester.place,
      name: visit.name,
    }
  }

  private filter(transformed: Value, scope: Scope, span: Span | undefined): Value {
    const selector = this.retriever.need('record_selector')
    const condition = selector.get('record_filter')?.only('RecordFilter').get('condition')
    const isClientSide = this.cursor?.part.flag('is_client_side_incremental')
    const order = selector.get('transform_before_filtering')
    const record = (order ? selector.flag('transform_before_filtering') : isClientSide) ? transformed : RECORD
    return all(
      condition ? scope.with({ record }).condition(condition) : TRUE,
      isClientSide && span ? (this.cursor?.isWithin(transformed, span) ?? TRUE) : TRUE,
    )
  }

  /** Only the innermost loop of a call with no children can stand on the call itself. */
  private item(index: number): string {
    const { lists, visit, scope } = this
    const count = lists.length + Number(this.hasSteps)
    if (index === count - 1 && visit.children.size === 0) return 'item'
    const name = lists[index] ? scope.text(lists[index].need('cursor_field')) : 'span'
    this.items[index] ??= this.around.claim(`${identifierOf(name)}_item`)
    return this.items[index]
  }

  /** `isBelow` says that they are for a call further down, to which `parent` means something else. */
  private routes(isBelow = false): (Route | ReturnType<typeof listRoute>)[] {
    return [
      ...this.visit.links.map(({ config, visit }) =>
        parentRoute(config, this.parent(visit, isBelow), this.readsHigher, this.scope),
      ),
      ...this.lists.map((router, index) => listRoute(router, this.item(index), this.scope)),
    ]
  }

  private span(): Span | undefined {
    return this.resumes
      ? this.cursor?.resumed
      : this.cursor?.whole(this.hasSteps ? this.item(this.lists.length) : undefined)
  }

  private slice(isBelow = false): Value {
    const span = this.span()
    return sliceOf(this.routes(isBelow), span && this.cursor?.namesOf(span))
  }

  private parent(visit: Visit, isBelow: boolean): Parent {
    let owner = this.above as StreamCall
    while (owner.visit !== visit) owner = owner.above as StreamCall
    const isDirect = owner === this.above && !isBelow
    if (!isDirect) owner.call.as ??= this.around.claim(`${identifierOf(visit.name)}_record`)
    const slice = () => owner.slice(true)
    const scope = this.scope.with({ stream_slice: { code: '', fields: (key) => slice().fields?.(key) } })
    const { record } = transform(
      visit.stream,
      named(isDirect ? 'parent' : String(owner.call.as), { kind: 'object' }),
      scope,
    )
    return { record, slice, key: owner === this.above ? owner.key : undefined }
  }
}
