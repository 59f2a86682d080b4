// The for-each node around a job: its rows, and the ${dag.…} variables that read them.
import { textOf } from '../../json/stringify'
import { type Json, listOf } from '../../json/value'
import type { Place } from '../../model/errors'
import type { Report } from '../report'
import { literal, slot } from '../templates'
import { type Node, namesOf } from './nodes'
import { expressionOf, type Piece, type Slot } from './pieces'
import { elementsOf, partOf, readInner, textAt } from './read-json'
import type { Variables } from './variables'

export const ROWS_PARAMETER = 'loopDataArray'

const FIX = `Give its rows as a scheduling parameter (--param), as in ${ROWS_PARAMETER}=[["a","x"],["b","y"]].`
const REFERENCE = /^dag\.(foreach\.current|loopDataArray|offset|loopTimes)(\.length)?((?:\[\d{1,3}\]){0,2})$/

interface Query {
  sql: string
  place: Place
  /** Of its columns, where it plainly names them. */
  names?: string[]
}

interface Use {
  /** The rows, as a parameter gives them. */
  given?: string
  /** The name under which the job's templates see a row. */
  item: string
  /** Whether the job reads a row's number, which each row then gets as a further cell. */
  isCounted: boolean
}

export class Loop {
  private readonly rows?: string[][]
  private readonly query?: Query
  private widest = 0
  private isRead = false

  constructor(
    private readonly node: Node | undefined,
    nodes: Node[],
    private readonly report: Report,
    private readonly use: Use,
  ) {
    const array = node && partOf(node.written, 'for-each', 'array')
    const written = array && textAt(array, 'value')
    // The console saves "[]" for rows that come from another node.
    const text = [use.given, written].find((each) => each && each !== '[]' && !/^\$\{|^\{\{/.test(each))
    if (text) this.rows = rowsIn(text)
    else if (node) this.query = queryFor(node, nodes)
  }

  /** Whether the job is run more than once. */
  get repeats(): boolean {
    return (this.node !== undefined || this.isRead) && (this.rows ? this.rows.length > 1 : this.query !== undefined)
  }

  pieces(name: string, place: Place): Piece[] {
    const { rows, query } = this
    const { item, isCounted } = this.use
    const [, kind, length, indexes = ''] = REFERENCE.exec(name) ?? []
    const [first, second] = indexes.match(/\d+/g)?.map(Number) ?? []
    const leftOut = (message: string) => {
      this.report.omit(place, message, FIX)
      return [`\${${name}}`]
    }
    const isCurrent = kind === 'foreach.current'
    if (!kind || (isCurrent && (length || second !== undefined))) return leftOut(`Inlet has no \${${name}}.`)
    if (!rows && !query)
      return leftOut(`\${${name}} reads the rows of a for-each node, and the files do not give them.`)
    this.isRead = true
    if (query) {
      const { names } = query
      if (!isCurrent || (first === undefined && !names)) return leftOut(`\${${name}} needs rows that are known now.`)
      if (names && (first ?? 0) >= names.length) return leftOut(`The query has no column for \${${name}}.`)
      this.widest = Math.max(this.widest, (first ?? 0) + 1)
      const columns = first === undefined ? (names ?? []) : [names?.[first] ?? `c${first}`]
      return columns.flatMap((column, index) => [index > 0 ? ',' : '', ofRound(`${item}.${column}`, true)])
    }
    const all = rows ?? []
    if (kind === 'loopDataArray') {
      const row = first === undefined ? all.flat() : all[first]
      const value = length ? (first === undefined ? all : row)?.length : second === undefined ? row : row?.[second]
      return value === undefined ? leftOut(`The rows have nothing at \${${name}}.`) : [String(value)]
    }
    const width = all[0]?.length ?? 0
    if (all.some((row) => row.length !== width)) return leftOut('The rows of the loop differ in length.')
    if (!isCurrent) return [{ ...ofRound(`${item}[-1]${kind === 'loopTimes' ? ' + 1' : ''}`, true), inPath: undefined }]
    if (all.length > 0 && (first ?? 0) >= width) return leftOut(`The rows have no column for \${${name}}.`)
    const cells = first === undefined ? Array.from({ length: width }, (_, index) => index) : [first]
    return cells.flatMap((cell, index) => [
      index > 0 ? ',' : '',
      ofRound(width === 1 && !isCounted ? item : `${item}[${cell}]`),
    ])
  }

  /** Asked for once the job's own texts are converted. */
  forEach(variables: Variables): object | undefined {
    const { node, rows, query, report } = this
    if (node && partOf(node.written, 'do-while').value !== undefined)
      return report.omit(node.written.at('do-while'), 'The do-while node is left out.', 'Write the loop with "while".')
    if (rows && (node || this.isRead)) {
      const cells = rows.map((row, index) => [
        ...row.map((cell) => literal(cell)),
        ...(this.use.isCounted ? [index] : []),
      ])
      return { list: cells.map((row) => (row.length === 1 ? row[0] : row)) }
    }
    if (!query) return node && report.omit(node.written.at(), `The rows of "${node.name}" are not in the files.`, FIX)
    const fix = 'Create the tables that it reads there, and check that it is valid in Postgres.'
    report.warn(query.place, 'This query will run on the destination database.', fix)
    const sql = query.sql.replace(/'([^']*)'|\$\{[^{}]+\}|[^'$]+/g, (part, quoted?: string) => {
      if (!part.includes('${')) return literal(part)
      return slot(expressionOf(variables.pieces(quoted ?? part, query.place)))
    })
    const columns = Array.from({ length: this.widest }, (_, index) => `c${index}`).join(', ')
    return { sql: query.names || !columns ? sql : `select * from (${sql}\n) as found(${columns})` }
  }
}

const ofRound = (code: string, mayBeNumber = false): Slot => ({
  code,
  mayBeNumber,
  isOfRound: true,
  inPath: slot(`$raw(${code})`),
})

/** A JSON list of rows or of values, or values with commas between them, as a script prints them. */
function rowsIn(text: string): string[][] {
  const json = text.includes('"') ? text : text.replaceAll("'", '"')
  const read = readInner(json, { file: '', line: 1, path: [] })
  const list: Json[] = 'value' in read && Array.isArray(read.value) ? read.value : text.split(',')
  return list.map((row) => listOf(row).map((cell) => textOf(cell ?? '')))
}

/** The SQL of the assignment node that the loop reads or waits for. */
function queryFor(loop: Node, nodes: Node[]): Query | undefined {
  const inputs = [
    partOf(loop.written, 'for-each', 'array'),
    ...elementsOf(partOf(loop.written, 'inputs', 'variables')),
    ...elementsOf(partOf(loop.written, 'script', 'parameters')),
  ].filter((variable) => textAt(variable, 'name') === ROWS_PARAMETER)
  const named = inputs
    .flatMap((input) => [partOf(input, 'node'), partOf(input, 'referenceVariable', 'node')])
    .filter(({ value }) => value)
  const wanted = (named.length > 0 ? named : loop.dependencies).flatMap((each) =>
    ['output', 'nodeId'].map((key) => textAt(each, key)),
  )
  const [node, another] = nodes.filter(
    (each) => each.command === 'CONTROLLER_ASSIGNMENT' && namesOf(each).some((name) => wanted.includes(name)),
  )
  if (!node || another) return undefined
  const script = partOf(node.written, 'script')
  const place = script.at('content')
  const inner = readInner(textAt(script, 'content'), place)
  const code = 'value' in inner ? inner : script
  const sql = textAt(code, 'content')
    .replace(/^[ \t]*--.*/gm, '')
    .trim()
    .replace(/;$/, '')
  if (!/^(select|with)\s[^;]+$/i.test(sql)) return undefined
  const listed = /^select\s([\w\s,]{1,500}?)\sfrom\s/i.exec(sql)?.[1]?.toLowerCase().split(',')
  const names = listed?.map((name) => name.trim())
  const arePlain = names?.every((name) => /^[a-z_]\w*$/.test(name)) && new Set(names).size === names.length
  return { sql, place, names: arePlain ? names : undefined }
}
