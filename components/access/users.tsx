'use client'
import { Plus } from 'lucide-react'
import { useState } from 'react'
import { addUser, changeRole, removeUser, resetPassword } from '@/app/settings/actions'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ConfirmDelete } from '@/components/ui/confirm-delete'
import { Segmented } from '@/components/ui/segmented'
import { TextField } from '@/components/ui/text-field'
import type { Actor, Role } from '@/lib/access/roles'
import { useActor } from './actor'
import { ListTable } from './list-table'
import { ROLE_OPTIONS } from './role-options'
import { FormDialog, NewPasswordField, SubmitForm, useAttempt } from './submit-form'

const BARE_ROLES = ROLE_OPTIONS.map(({ id, label }) => ({ id, label }))

export function AddUser() {
  const [role, setRole] = useState<Role>('viewer')
  const trigger = (
    <Button variant="primary" icon={<Plus />} onPress={() => setRole('viewer')}>
      Add user
    </Button>
  )
  return (
    <FormDialog title="Add a user" trigger={trigger}>
      {(close) => (
        <SubmitForm
          inDialog
          label="Add"
          submit={(field) => addUser({ name: field('name'), email: field('email'), password: field('password'), role })}
          onDone={close}
        >
          <TextField label="Name" name="name" autoFocus />
          <TextField label="Email" name="email" type="email" hint="No email is sent: give them the password yourself" />
          <NewPasswordField label="First password" />
          <Segmented label="Role" options={ROLE_OPTIONS} value={role} onChange={(id) => setRole(id)} />
        </SubmitForm>
      )}
    </FormDialog>
  )
}

function ResetPassword({ email }: { email: string }) {
  const trigger = (
    <Button variant="quiet" size="small">
      Reset password
    </Button>
  )
  return (
    <FormDialog title={`Reset the password of ${email}`} trigger={trigger}>
      {(close) => (
        <SubmitForm
          inDialog
          label="Reset, and sign them out"
          submit={(field) => resetPassword({ email, password: field('password') })}
          onDone={close}
        >
          <NewPasswordField label="New password" />
        </SubmitForm>
      )}
    </FormDialog>
  )
}

export function UserList({ users }: { users: Actor[] }) {
  const me = useActor()
  const { attempt, notice } = useAttempt()
  return (
    <>
      {notice}
      <ListTable label="Users" columns={['User', 'Role', 'Actions']}>
        {users.map(({ id, name, email, role }) => (
          <tr key={id}>
            <td className="w-full wrap-anywhere">
              <p className="flex items-center gap-2 font-medium">
                {name}
                {id === me?.id && <Badge>you</Badge>}
              </p>
              <p className="text-xs text-faint">{email}</p>
            </td>
            <td>
              <Segmented
                label={`Role of ${email}`}
                hideLabel
                options={BARE_ROLES}
                value={role}
                onChange={(role) => attempt(changeRole({ email, role }))}
              />
            </td>
            <td>
              {id !== me?.id && (
                <div className="flex justify-end gap-1">
                  <ResetPassword email={email} />
                  <ConfirmDelete
                    iconOnly
                    label="Remove user"
                    question={`Remove ${email}?`}
                    onConfirm={() => attempt(removeUser({ email }))}
                  >
                    They are signed out, and their API tokens stop working. What they built stays.
                  </ConfirmDelete>
                </div>
              )}
            </td>
          </tr>
        ))}
      </ListTable>
    </>
  )
}
