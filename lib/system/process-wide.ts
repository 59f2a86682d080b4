/** Next bundles a module several times over, and `inlet start` has a copy too. Every copy gets the same value. */
export function processWide<T>(name: string, create: () => T): T {
  const key = Symbol.for(`inlet ${name}`)
  if (!Reflect.has(globalThis, key)) Reflect.set(globalThis, key, create())
  return Reflect.get(globalThis, key)
}
