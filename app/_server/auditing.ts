import { readFile } from 'node:fs/promises'
import { headers } from 'next/headers'
import { audit, detailsOf } from '@/lib/access/audit'
import type { Actor } from '@/lib/access/roles'
import { getSource } from '@/lib/store/sources'
import { packagePath } from '@/lib/system/package-root'
import { ofSource } from './inputs'

/** "Save source" for `saveSource`. An action does not know the name that it is exported under, but the build does. */
export async function nameOfAction(): Promise<string> {
  const build = process.env.NODE_ENV === 'development' ? '.next/dev' : '.next'
  const manifest = JSON.parse(await readFile(packagePath(build, 'server', 'server-reference-manifest.json'), 'utf8'))
  const name: string = manifest.node[(await headers()).get('next-action') ?? '']?.exportedName ?? 'unnamedAction'
  return name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase())
}

/** The source that an input or an output is about. */
async function sourceNamedIn(value: unknown): Promise<string | undefined> {
  const { source, sourceId, id } = Object(value)
  if (typeof source === 'string') return source
  const known = ofSource.safeParse({ id: sourceId ?? id }).data
  return known && (await getSource(known.id))?.name
}

/** Does `work`, and records it if it succeeds. */
export async function audited<Output>(actor: Actor, what: string, input: unknown, work: () => Promise<Output>) {
  // Looked up first, since the work may delete it.
  const named = await sourceNamedIn(input)
  const output = await work()
  const details = detailsOf({ ...Object(input), ...(named && { id: undefined, sourceId: undefined }) })
  await audit({ actor, what, source: named ?? (await sourceNamedIn(output)), details })
  return output
}
