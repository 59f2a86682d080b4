import { type Locate, within } from '../../model/source-file'
import { invoke, quote } from '../templates'
import { type Context, read } from './context'
import { translatePattern } from './java-pattern'
import type { Condition } from './schema/conditions'

/** A condition as an expression. */
export function conditionOf(context: Context, condition: Condition, at: Locate, negated = false): string {
  const variable = (name: string, ...keys: string[]) => read(context, name, at(...keys), true)
  const signed = (expression: string, not = negated) => (not ? invoke('not', expression) : expression)
  switch (condition.type) {
    case 'magritte-rest-available-condition':
      return `${variable(condition.var, 'var')} ${negated ? '=' : '!='} null`
    case 'magritte-rest-non-empty-condition':
      return signed(invoke('isEmpty', variable(condition.var, 'var')), !negated)
    case 'magritte-rest-regex-condition': {
      const pattern = quote(translatePattern(condition.matches, { whole: true }))
      return signed(invoke('matches', variable(condition.var, 'var'), pattern))
    }
    case 'magritte-rest-binary-condition': {
      const { left, right } = condition.toCompare
      const order = invoke('compare', variable(left, 'toCompare', 'left'), variable(right, 'toCompare', 'right'))
      return signed(`${order} ${condition.op} 0`)
    }
    case 'magritte-rest-not-condition':
      return conditionOf(context, condition.condition, within(at, 'condition'), !negated)
    case 'magritte-rest-and-condition':
      return signed(
        condition.conditions
          .map((each, index) => conditionOf(context, each, within(at, 'conditions', index)))
          .join(' and '),
      )
  }
}

export function variablesOfCondition(condition: Condition): string[] {
  if ('var' in condition) return [condition.var]
  if ('toCompare' in condition) return Object.values(condition.toCompare)
  return ('conditions' in condition ? condition.conditions : [condition.condition]).flatMap(variablesOfCondition)
}

/** What a condition is sure to be at this point, from the variables that nothing has set yet. */
export function foregoneValueOf(context: Context, condition: Condition): boolean | undefined {
  if ('condition' in condition) {
    const inner = foregoneValueOf(context, condition.condition)
    return inner === undefined ? undefined : !inner
  }
  if ('conditions' in condition) {
    const parts = condition.conditions.map((each) => foregoneValueOf(context, each))
    return parts.includes(false) ? false : parts.includes(undefined) ? undefined : true
  }
  return variablesOfCondition(condition).every((name) => context.variables.isSetEarlier(name)) ? undefined : false
}
