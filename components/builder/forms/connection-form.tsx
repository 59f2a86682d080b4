'use client'
import { deleteSource } from '@/app/sources/actions'
import { useLeavingAction } from '@/components/sources/use-leaving-action'
import { ConfirmDelete } from '@/components/ui/confirm-delete'
import { HINT } from '@/components/ui/field-styles'
import { Folded } from '@/components/ui/folded'
import { ProblemNotice } from '@/components/ui/notice'
import { Section } from '@/components/ui/pane'
import { keysAt, valueAt } from '@/lib/builder/edit-yaml'
import { liftLogin } from '@/lib/builder/from-url'
import { FoundSecrets, secretsIn, secretTemplate } from '@/lib/builder/secrets'
import { useDraft } from '../draft'
import { useSecrets } from '../use-secrets'
import { AuthForm } from './auth-form'
import { EntriesSetting } from './entries-setting'
import { SecretField } from './secret-setting'
import { TextSetting } from './settings'

export function ConnectionForm() {
  const { source, text, values, set } = useDraft()
  const { store } = useSecrets()
  const removal = useLeavingAction(deleteSource)
  const inAuth = keysAt(values, ['auth']).flatMap((key) => secretsIn(String(valueAt(values, ['auth', key]))))
  const otherSecrets = secretsIn(text).filter((name) => !inAuth.includes(name))

  function setUrl(address: string) {
    const found = new FoundSecrets(otherSecrets)
    const login = liftLogin(address, found)
    set(['url'], login?.url ?? address)
    if (login) set(['auth'], login.auth)
    store(found.values)
  }

  return (
    <>
      <Section title="API">
        <TextSetting
          label="Base URL"
          path={['url']}
          onChange={setUrl}
          placeholder="https://api.example.com/v1"
          hint="Each sync's path is added to it."
        />
      </Section>
      <Section title="Authentication">
        <AuthForm auth={['auth']} />
      </Section>
      {otherSecrets.length > 0 && (
        <Section title="Other secrets">
          {otherSecrets.map((name) => (
            <SecretField key={name} label={name} name={name} />
          ))}
        </Section>
      )}
      <div className="flex flex-col gap-4 p-4">
        <Folded
          title="Sent with every request"
          startOpen={['headers', 'query'].some((key) => keysAt(values, [key]).length > 0)}
        >
          <EntriesSetting label="Headers" noun="header" path={['headers']} />
          <EntriesSetting label="Query parameters" noun="parameter" path={['query']} />
          <p className={HINT}>
            For a credential, write {secretTemplate('name')} as the value. A field for it then appears above.
          </p>
        </Folded>
        <ConfirmDelete
          label="Delete source"
          question={`Delete ${source.name}?`}
          onConfirm={() => removal.start({ id: source.id })}
        >
          Its syncs, secrets and run history are deleted for good. The tables that it loaded stay in the database.
        </ConfirmDelete>
        {removal.problem && <ProblemNotice problem={removal.problem} />}
      </div>
    </>
  )
}
