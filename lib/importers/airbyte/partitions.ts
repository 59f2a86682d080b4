// What a stream is read for: the records of its parents and the items of its lists.
import { columnNameOf } from '../../engine/shape/column-name'
import { follow } from './extractor'
import { equal, not } from './jinja/logic'
import { native } from './jinja/text'
import { NONE, named, namespace, type Value } from './jinja/value'
import { typedTemplate } from './jinja/write'
import type { Part } from './part'
import type { Scope } from './scope'

/** A parent stream, as the calls below it see it. */
export interface Parent {
  record: Value
  slice(): Value
  /** The key of its table, if that is the table whose key its children inherit. */
  key?: string[]
}

export interface Route {
  name: string
  value: Value
  option?: Part
  /** What else it puts in `stream_slice`. */
  more?: Record<string, () => Value>
  /** Airbyte passes over a parent that lacks the key. */
  when?: Value
  /** The columns of the parent's key that tell this stream's requests apart. */
  parentKey?: string[]
}

/** `readsHigher` says that the stream also reads what its parent was read for. */
export function parentRoute(config: Part, parent: Parent, readsHigher: boolean, scope: Scope): Route {
  const keys = scope.text(config.need('parent_key')).split('/').filter(Boolean)
  const found = follow(parent.record, keys)
  const extra = config.list('extra_fields').map(({ items }) => items.map((key) => scope.text(key)))
  const column = columnNameOf(keys)
  const isKey = parent.key?.includes(column) === true
  return {
    name: scope.text(config.need('partition_field')),
    value: { ...found, gap: undefined, bare: undefined },
    option: config.get('request_option'),
    when: found.gap && !isKey ? not(equal(found, NONE)) : undefined,
    parentKey: isKey ? (readsHigher ? parent.key : [column]) : undefined,
    more: {
      parent_slice: parent.slice,
      extra_fields: () =>
        namespace(
          Object.fromEntries(
            extra.map((path) => [path.join('.'), { ...follow(parent.record, path), gapIsNone: true }]),
          ),
        ),
    },
  }
}

export function listRoute(router: Part, item: string, scope: Scope): Route & { forEach: object } {
  const given = router.need('values')
  const values = native(scope.value(given))
  const isSegment = Array.isArray(values.constant) && !/[/?&]/.test(values.constant.join())
  return {
    name: scope.text(router.need('cursor_field')),
    value: named(item, { isSegment }),
    option: router.get('request_option'),
    forEach: { list: typedTemplate(values) ?? [] },
  }
}

export function sliceOf(routes: Route[], span: Record<string, Value> = {}): Value {
  const partition = Object.assign({}, ...routes.map(({ name, value, more }) => ({ ...more, [name]: value })))
  const hasAny = routes.length + Object.keys(span).length > 0
  return namespace(
    hasAny ? { partition: namespace(partition), cursor_slice: namespace(span), ...partition, ...span } : {},
  )
}
