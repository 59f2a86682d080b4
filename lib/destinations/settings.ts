import { Context, type Inputs } from '../engine/context'
import { renderText } from '../engine/expression/render'
import { type KeyPath, placing } from '../model/errors'
import { DESTINATION } from '../model/names'
import type { SourceFile } from '../model/source-file'

/** Gives `work` a context for the source's destination. What comes out of it is masked. */
export function inDestination<T>(file: SourceFile, inputs: Inputs, work: (context: Context) => Promise<T>): Promise<T> {
  return Promise.resolve().then(() => {
    const context = new Context(file, DESTINATION, inputs)
    return context.guard(() => work(context))
  })
}

/** The settings with their templates filled in. A credential is masked even if it was written out in the file. */
export async function rendered<T extends object>(config: T, path: KeyPath, context: Context): Promise<T> {
  const entries: [string, unknown][] = []
  for (const [key, value] of Object.entries(config)) {
    if (typeof value !== 'string') {
      entries.push([key, value])
      continue
    }
    const text = await renderText(value, context.scope).catch(placing(context.file.locate, ...path, key))
    if (['password', 'secretAccessKey', 'sessionToken'].includes(key)) context.masker.add(text)
    entries.push([key, key === 'password' ? text : text.trim()])
  }
  return Object.fromEntries(entries) as T
}
