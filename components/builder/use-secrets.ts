import { storeSecret } from '@/app/sources/actions'
import { reach } from '@/lib/builder/result'
import { useDraft } from './draft'

let lastWrite: Promise<unknown> = Promise.resolve()

/** A click on Test or Run both leaves the field that stores a secret and needs that secret, so it waits for this. */
export const secretsStored = () => lastWrite

export function useSecrets() {
  const { source, setFailure, setSecretsChangedAt } = useDraft()

  function store(secrets: Record<string, string>) {
    for (const [name, value] of Object.entries(secrets)) {
      setSecretsChangedAt(Date.now())
      // Server actions run in order, so the last to start is the last to end.
      lastWrite = reach(storeSecret({ id: source.id, name, value })).then((result) => {
        if (!result.ok) setFailure(result.problem)
      })
    }
  }

  return { stored: source.secrets, store }
}
