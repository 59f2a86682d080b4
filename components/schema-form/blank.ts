import type { Shape } from '@/lib/builder/shape'

/** The least that can be written for a shape. */
export function blankOf(shape: Shape): unknown {
  switch (shape.is) {
    case 'object': {
      const needed = Object.entries(shape.fields()).filter(
        ([key, field]) => key === shape.oneOf[0] || (!field.optional && (field.is === 'choice' || field.is === 'list')),
      )
      return Object.fromEntries(needed.map(([key, field]) => [key, blankOf(field)]))
    }
    case 'either':
      return blankOf(shape.options.find(({ is }) => is === 'text') ?? (shape.options[0] as Shape))
    case 'variants':
      return blankOf([...shape.options.values()][0] as Shape)
    case 'choice':
      return shape.options[0]
    case 'list':
      return [blankOf(shape.item())]
    case 'map':
      return {}
    case 'boolean':
      return true
    case 'number':
      return 1
    default:
      return ''
  }
}
