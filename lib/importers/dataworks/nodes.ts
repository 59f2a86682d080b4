// The nodes of a FlowSpec file, each with what it takes from the workflow and the loop around it.
import { textOf } from '../../json/stringify'
import { isObject } from '../../json/value'
import { type Assignment, assignmentsIn } from './assignments'
import { elementsOf, partOf, textAt, type Written } from './read-json'

export interface Node {
  name: string
  /** Such as DI or CONTROLLER_ASSIGNMENT. */
  command: string
  written: Written
  /** The node or the workflow whose trigger starts it. */
  starter: Written
  assignments: Assignment[]
  /** The outputs of other nodes that it waits for. */
  dependencies: Written[]
  /** The for-each or do-while node that it is inside. */
  loop?: Node
}

type Outer = Partial<Pick<Node, 'starter' | 'loop'>> & { assignments: Assignment[] }

export function nodesIn(spec: Written, outer: Outer = { assignments: [] }): Node[] {
  const assignments = [...outer.assignments, ...assignmentsAt(spec, 'variables')]
  const flow = new Map(
    ['flow', 'dependencies'].flatMap((key) =>
      elementsOf(partOf(spec, key)).map((entry) => [textAt(entry, 'nodeId'), partOf(entry, 'depends')] as const),
    ),
  )
  const ofWorkflows = elementsOf(partOf(spec, 'workflows')).flatMap((workflow) =>
    nodesIn(workflow, { starter: startedBy(workflow), assignments: [...assignments, ...parametersOf(workflow)] }),
  )
  const own = elementsOf(partOf(spec, 'nodes')).flatMap((written) => {
    const id = textAt(written, 'id')
    const depends = flow.get(id)
    const node: Node = {
      name: textAt(written, 'name') || id,
      command: textAt(written, 'script', 'runtime', 'command').toUpperCase(),
      written,
      starter: outer.starter ?? written,
      assignments: [...assignments, ...parametersOf(written)],
      dependencies: [...(outer.loop?.dependencies ?? []), ...(depends ? elementsOf(depends) : [])],
      loop: outer.loop,
    }
    const inside = { starter: node.starter, assignments: node.assignments, loop: node }
    return [node, ...['for-each', 'do-while'].flatMap((key) => nodesIn(partOf(written, key), inside))]
  })
  return [...own, ...ofWorkflows]
}

const startedBy = (workflow: Written) => (isObject(partOf(workflow, 'trigger').value) ? workflow : undefined)

const parametersOf = (holder: Written) => assignmentsAt(partOf(holder, 'script'), 'parameters')

function assignmentsAt(holder: Written, key: string): Assignment[] {
  return elementsOf(partOf(holder, key)).flatMap((variable) => {
    const { value, at } = partOf(variable, 'value')
    // What another node puts out is known only when that one runs.
    if (value == null || textAt(variable, 'type') === 'NodeOutput') return []
    const name = textAt(variable, 'name')
    const isLine = textAt(variable, 'type') === 'NoKvVariableExpression'
    return isLine ? assignmentsIn(textOf(value), at()) : { name, value: textOf(value), place: at() }
  })
}

/** The names by which other nodes refer to it. */
export function namesOf({ name, written }: Node): string[] {
  const outputs = ['nodeOutputs', 'outputs'].flatMap((key) => elementsOf(partOf(written, 'outputs', key)))
  return [name, textAt(written, 'id'), ...outputs.map((output) => textAt(output, 'data'))].filter(Boolean)
}
