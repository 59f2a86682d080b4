'use client'
import { useState } from 'react'
import { changePassword } from '@/app/settings/actions'
import { TextField } from '@/components/ui/text-field'
import { NewPasswordField, SubmitForm } from './submit-form'

export function PasswordForm() {
  const [changes, setChanges] = useState(0)
  return (
    <section className="flex max-w-md flex-col gap-4 rounded-xl border bg-surface p-5 shadow-control">
      <div>
        <h2 className="font-semibold">Password</h2>
        <p role="status" className={changes > 0 ? 'text-good' : 'text-soft'}>
          {changes > 0 ? 'Your password is changed.' : 'Changing it signs you out everywhere else.'}
        </p>
      </div>
      <SubmitForm
        key={changes}
        label="Change password"
        submit={(field) => changePassword({ current: field('current'), password: field('password') })}
        onDone={() => setChanges(changes + 1)}
      >
        <TextField label="Current password" name="current" type="password" autoComplete="current-password" />
        <NewPasswordField label="New password" />
      </SubmitForm>
    </section>
  )
}
