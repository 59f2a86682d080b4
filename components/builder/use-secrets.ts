import { storeSecret } from '@/app/sources/actions'
import { reach } from '@/lib/builder/result'
import { useDraft } from './draft'

let lastWrite: Promise<unknown> = Promise.resolve()

/** A click on Test or Run both leaves the field that stores a secret and needs that secret, so it waits for this. */
export const secretsStored = () => lastWrite

export function useSecrets() {
  const { source, setFailure, setSecretsChangedAt } = useDraft()

  function store(name: string, value: string) {
    setSecretsChangedAt(Date.now())
    lastWrite = reach(storeSecret({ id: source.id, name, value })).then((result) => {
      if (!result.ok) setFailure(result.problem)
    })
  }

  return { stored: source.secrets, store }
}
