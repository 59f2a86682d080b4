import { removeSecret, storeSecrets } from '@/app/sources/actions'
import { type Result, reach } from '@/lib/builder/result'
import { useDraft } from './draft'

let lastWrite: Promise<unknown> = Promise.resolve()

/** A click on Test or Run both leaves the field that stores a secret and needs that secret, so it waits for this. */
export const secretsStored = () => lastWrite

export function useSecrets() {
  const { source, latestText, setFailure, setSecretsChangedAt } = useDraft()

  function write(answer: Promise<Result<void>>) {
    setSecretsChangedAt(Date.now())
    // Server actions run in order, so the last to start is the last to end.
    lastWrite = reach(answer).then((result) => {
      if (!result.ok) setFailure(result.problem)
    })
  }

  return {
    stored: source.secrets,
    /** The secrets are tied to the addresses in the draft, so any change to it comes first. */
    store(secrets: Record<string, string>) {
      if (Object.keys(secrets).length > 0) write(storeSecrets({ id: source.id, text: latestText(), secrets }))
    },
    remove: (name: string) => write(removeSecret({ id: source.id, name })),
  }
}
