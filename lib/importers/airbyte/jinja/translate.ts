// Jinja's tree to an Inlet expression.
import { Unsupported } from '../refusal'
import { listOfValues, member, objectOfValues, slice, subscript } from './access'
import { type Arguments, FILTERS, FUNCTIONS, lookUp, METHODS, TESTS } from './library'
import { choose, FALSE, isDefined, not, TRUE } from './logic'
import { binary } from './operators'
import { isTemplate, parseJinja, type Syntax } from './parse'
import { concatenate } from './text'
import { bounded, constant, NONE, UNDEFINED, type Value } from './value'

export type Names = (name: string) => Value | undefined

export interface Translation {
  value: Value
  /** Where one of these does not hold, Jinja reads into Undefined, and the template gives its field's default. */
  needs: Value[]
}

const DEEPEST = 200
const WORDS = { true: TRUE, True: TRUE, false: FALSE, False: FALSE, none: NONE, None: NONE }

export function translate(text: string, names: Names): Translation {
  if (!isTemplate(text)) return { value: constant(text), needs: [] }
  const translator = new Translator(names)
  const value = translator.block(parseJinja(text))
  return { value: translator.needs.includes(FALSE) ? UNDEFINED : value, needs: translator.needs }
}

class Translator {
  readonly needs: Value[] = []
  private locals = new Map<string, Value>(Object.entries(WORDS))
  /** How many branches deep it is. What is read in a branch may never be read. */
  private branches = 0
  private depth = 0

  constructor(private readonly names: Names) {}

  /** One value with only white space around it keeps its type. */
  block(body: Syntax[]): Value {
    const values = body.map((syntax) => this.value(syntax))
    const [only, ...more] = values.filter(({ constant }) => typeof constant !== 'string' || constant.trim() !== '')
    return more.length === 0 ? (only ?? UNDEFINED) : concatenate(values)
  }

  private value(syntax: Syntax): Value {
    if (++this.depth > DEEPEST) throw new Unsupported(`A template is nested more than ${DEEPEST} deep.`)
    const value = this.visit(syntax)
    bounded(value.code)
    this.depth--
    return value
  }

  private visit(syntax: Syntax): Value {
    switch (syntax.type) {
      case 'StringLiteral':
      case 'IntegerLiteral':
      case 'FloatLiteral':
        return constant(syntax.value)
      case 'ArrayLiteral':
      case 'TupleLiteral':
        return listOfValues(syntax.value.map((item) => this.value(item)))
      case 'ObjectLiteral':
        return objectOfValues([...syntax.value].map(([key, field]) => [this.value(key), this.value(field)]))
      case 'Identifier':
        return this.locals.get(syntax.value) ?? this.names(syntax.value) ?? unknown(syntax.value)
      case 'MemberExpression':
        return this.member(syntax)
      case 'CallExpression':
        return this.call(syntax)
      case 'FilterExpression': {
        const { callee, args } =
          syntax.filter.type === 'CallExpression' ? syntax.filter : { callee: syntax.filter, args: [] }
        return this.apply(FILTERS, nameOf(callee), 'filter', args, this.value(syntax.operand))
      }
      case 'TestExpression': {
        const test = lookUp(TESTS, syntax.test.value, 'test')(this.value(syntax.operand))
        return syntax.negate ? not(test) : test
      }
      case 'UnaryExpression': {
        const value = this.value(syntax.argument)
        return syntax.operator.value === 'not' ? not(value) : binary(constant(0), syntax.operator.value, value)
      }
      case 'BinaryExpression': {
        const { left, operator, right } = syntax
        const isLazy = operator.value === 'and' || operator.value === 'or'
        return binary(this.value(left), operator.value, isLazy ? this.branch([right]) : this.value(right))
      }
      case 'Ternary':
        return choose(this.value(syntax.condition), this.branch([syntax.trueExpr]), this.branch([syntax.falseExpr]))
      case 'SelectExpression':
        return choose(this.value(syntax.test), this.branch([syntax.lhs]), UNDEFINED)
      case 'If':
        return this.conditional(syntax)
      case 'Set':
        this.locals.set(nameOf(syntax.assignee), syntax.value ? this.value(syntax.value) : this.block(syntax.body))
        return constant('')
      case 'Comment':
        return constant('')
      default:
        throw new Unsupported(`Jinja's "${syntax.type.toLowerCase()}" has no equal in Inlet.`)
    }
  }

  private branch(body: Syntax[]): Value {
    this.branches++
    const value = body[0] && body.length === 1 ? this.value(body[0]) : this.block(body)
    this.branches--
    return value
  }

  private conditional({ test, body, alternate }: Syntax & { type: 'If' }): Value {
    const [condition, before] = [this.value(test), this.locals]
    const run = (branch: Syntax[]) => {
      this.locals = new Map(before)
      return { value: this.branch(branch), locals: this.locals }
    }
    const [yes, no] = [run(body), run(alternate)]
    for (const name of new Set([...yes.locals.keys(), ...no.locals.keys()])) {
      const [a = UNDEFINED, b = UNDEFINED] = [yes.locals.get(name), no.locals.get(name)]
      if (a !== b) this.locals.set(name, choose(condition, a, b))
    }
    const printsNothing = [yes, no].every(({ value }) => value === UNDEFINED || value.constant === '')
    return printsNothing ? constant('') : choose(condition, yes.value, no.value)
  }

  private owner(syntax: Syntax): Value {
    const owner = this.value(syntax)
    if (this.branches === 0 && owner.gap === 'missing') this.needs.push(isDefined(owner))
    return owner
  }

  private member({ object, property, computed }: Syntax & { type: 'MemberExpression' }): Value {
    const owner = this.owner(object)
    if (property.type === 'Identifier' && !computed) return member(owner, property.value)
    if (property.type !== 'SliceExpression') return subscript(owner, this.value(property))
    if (property.step) throw new Unsupported('A slice with a step has no equal in Inlet.')
    return slice(owner, property.start && this.value(property.start), property.stop && this.value(property.stop))
  }

  private call({ callee, args }: Syntax & { type: 'CallExpression' }): Value {
    // Templates get a response's body, which has no such method, so in Airbyte this one gives its default.
    if (callee.type === 'MemberExpression' && nameOf(callee.property) === 'json' && this.branches === 0) {
      this.needs.push(FALSE)
      return UNDEFINED
    }
    return callee.type === 'MemberExpression'
      ? this.apply(METHODS, nameOf(callee.property), 'method', args, this.owner(callee.object))
      : this.apply(FUNCTIONS, nameOf(callee), 'function', args)
  }

  private apply(library: typeof FUNCTIONS, name: string, what: string, given: Syntax[], subject?: Value): Value {
    const implementation = lookUp(library, name, what)
    const values = new Map<number | string, Value>(subject ? [[0, subject]] : [])
    for (const each of given) {
      if (each.type === 'KeywordArgumentExpression') values.set(each.key.value, this.value(each.value))
      else values.set(values.size, this.value(each))
    }
    const unread = new Set(values.keys())
    const at: Arguments['at'] = (index, keyword = '') => {
      for (const key of [index, keyword]) unread.delete(key)
      return values.get(index) ?? values.get(keyword)
    }
    const refuse = (): never => {
      throw new Unsupported(`The Jinja ${what} "${name}" has no equal in Inlet with these arguments.`)
    }
    const value = implementation({
      at,
      need: (index, keyword) => at(index, keyword) ?? refuse(),
      get positional() {
        return values.size === 0 ? refuse() : [...values.keys()].map((_, index) => at(index) ?? refuse())
      },
    })
    // An argument that was passed over would have changed the result.
    return unread.size > 0 ? refuse() : value
  }
}

function nameOf(syntax: Syntax): string {
  if (syntax.type === 'Identifier') return syntax.value
  throw new Unsupported('A template calls or sets something that is not a plain name.')
}

function unknown(name: string): never {
  throw new Unsupported(`A template reads "${name}", which has no value in that place.`)
}
