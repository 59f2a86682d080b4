import type { KeyPath } from './errors'

/** A call's place in its sync, as in `calls.0.steps.1`. The path may start at the source, and go on into the call. */
export function callIdOf(path: KeyPath): string {
  const inSync = path[0] === 'syncs' ? path.slice(2) : path
  return /^(?:(?:^|\.)(?:calls|steps)\.\d+)*/.exec(inSync.join('.'))?.[0] ?? ''
}

export function callPathOf(sync: string, id: string): KeyPath {
  return ['syncs', sync, ...id.split('.').map((key, index) => (index % 2 === 0 ? key : Number(key)))]
}
