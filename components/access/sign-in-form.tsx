'use client'
import { TextField } from '@/components/ui/text-field'
import { fetchResult } from '@/lib/builder/result'
import { NewPasswordField, SubmitForm } from './submit-form'

interface SignInFormProps {
  /** There is no account yet, so this creates the owner's. */
  first: boolean
  next: string
  /** Present, if only as empty text, when the set-up token is needed. */
  token?: string
}

export function SignInForm({ first, next, token }: SignInFormProps) {
  function submit(field: (name: string) => string) {
    const body = Object.fromEntries(['name', 'email', 'password', 'token'].map((name) => [name, field(name)]))
    return fetchResult(`/api/auth/${first ? 'set-up' : 'sign-in'}`, { method: 'POST', body: JSON.stringify(body) })
  }
  // After the origin and a slash, no text can lead to another site.
  const goOn = () => location.assign(`${location.origin}/${next.replace(/^\/+/, '')}`)
  return (
    <SubmitForm label={first ? 'Create account' : 'Sign in'} submit={submit} onDone={goOn}>
      {first && <TextField label="Name" name="name" autoComplete="name" autoFocus />}
      <TextField label="Email" name="email" type="email" autoComplete="username" autoFocus={!first} />
      {first ? (
        <NewPasswordField label="Password" />
      ) : (
        <TextField label="Password" name="password" type="password" autoComplete="current-password" />
      )}
      {token !== undefined && (
        <TextField
          label="Set-up token"
          name="token"
          code
          defaultValue={token}
          hint="Inlet printed it when it started"
        />
      )}
    </SubmitForm>
  )
}
