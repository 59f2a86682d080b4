'use client'
import type { ReactNode } from 'react'
import { Segmented } from '@/components/ui/segmented'
import { type Option, Select } from '@/components/ui/select'
import { valueAt } from '@/lib/builder/edit-yaml'
import { secretTemplate } from '@/lib/builder/secrets'
import type { KeyPath } from '@/lib/model/errors'
import { useDraft } from '../draft'
import { SecretSetting } from './secret-setting'
import { TextSetting } from './settings'

interface AuthKind extends Option {
  /** What choosing this kind writes, beside its type. */
  initial?: Record<string, string>
  Fields?(props: { auth: KeyPath }): ReactNode
}

const KEY_PLACES = [
  { id: 'header', label: 'Header' },
  { id: 'query', label: 'Query' },
  { id: 'cookie', label: 'Cookie' },
]

function ApiKeyFields({ auth }: { auth: KeyPath }) {
  const { values, set } = useDraft()
  return (
    <>
      <div className="flex gap-1.5">
        <Select
          label="Send in"
          className="w-28"
          options={KEY_PLACES}
          value={String(valueAt(values, [...auth, 'in']) ?? 'header')}
          onChange={(id) => set([...auth, 'in'], id)}
        />
        <TextSetting label="Key name" path={[...auth, 'name']} />
      </div>
      <SecretSetting label="Key value" name="api_key" path={[...auth, 'value']} />
    </>
  )
}

const KINDS: AuthKind[] = [
  { id: 'none', label: 'None' },
  {
    id: 'bearer',
    label: 'Bearer',
    initial: { token: secretTemplate('token') },
    Fields: ({ auth }) => <SecretSetting label="Token" name="token" path={[...auth, 'token']} />,
  },
  {
    id: 'basic',
    label: 'Basic',
    // Many APIs take their key as the user name, with no password.
    initial: { username: secretTemplate('username'), password: '' },
    Fields: ({ auth }) => (
      <>
        <SecretSetting label="User name" name="username" path={[...auth, 'username']} />
        <SecretSetting label="Password" name="password" verbatim path={[...auth, 'password']} />
      </>
    ),
  },
  {
    id: 'apiKey',
    label: 'API key',
    initial: { in: 'header', name: 'X-API-Key', value: secretTemplate('api_key') },
    Fields: ApiKeyFields,
  },
]

export function AuthForm({ auth }: { auth: KeyPath }) {
  const { values, set } = useDraft()
  const type = String(valueAt(values, [...auth, 'type']) ?? 'none')
  const kind = KINDS.find(({ id }) => id === type)
  function choose(type: string) {
    const initial = KINDS.find(({ id }) => id === type)?.initial
    set(auth, initial && { type, ...initial })
  }
  return (
    <>
      <Segmented label="Kind" options={KINDS} value={type} onChange={choose} />
      {kind?.Fields && <kind.Fields auth={auth} />}
      {!kind && <p className="text-xs text-faint">This source uses {type}, which is set in the YAML.</p>}
    </>
  )
}
