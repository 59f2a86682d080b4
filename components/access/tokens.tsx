'use client'
import { KeyRound, Plus } from 'lucide-react'
import { useState } from 'react'
import { createToken, revokeToken } from '@/app/settings/actions'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { CARD } from '@/components/ui/card'
import { ConfirmDelete } from '@/components/ui/confirm-delete'
import { EmptyState } from '@/components/ui/empty-state'
import { Segmented } from '@/components/ui/segmented'
import { TextField } from '@/components/ui/text-field'
import { allows, type Role } from '@/lib/access/roles'
import type { TokenView } from '@/lib/access/tokens'
import { useRole } from './actor'
import { formatTime, ListTable } from './list-table'
import { ROLE_OPTIONS } from './role-options'
import { FormDialog, SubmitForm, useAttempt } from './submit-form'

const LIFETIMES = [
  { id: '30', label: '30 days' },
  { id: '365', label: 'A year' },
  { id: '0', label: 'Never' },
]

function TokenForm({ close }: { close(): void }) {
  const own = useRole().role
  const [role, setRole] = useState<Role>('viewer')
  const [days, setDays] = useState('365')
  const [token, setToken] = useState<string>()
  if (token)
    return (
      <>
        <TextField
          label="Token"
          code
          isReadOnly
          autoFocus
          value={token}
          onFocus={({ target }) => (target as HTMLInputElement).select()}
          hint="Copy it now: it cannot be shown again."
        />
        <Button variant="primary" className="self-end" onPress={close}>
          Done
        </Button>
      </>
    )
  return (
    <SubmitForm
      inDialog
      label="Create token"
      submit={(field) => createToken({ name: field('name'), role, days: Number(days) || undefined })}
      onDone={setToken}
    >
      <TextField label="Name" name="name" placeholder="What will use it" autoFocus />
      <Segmented
        label="Role"
        options={ROLE_OPTIONS.filter(({ id }) => allows(own, id))}
        value={role}
        onChange={(id) => setRole(id)}
      />
      <Segmented label="Expires" options={LIFETIMES} value={days} onChange={setDays} />
    </SubmitForm>
  )
}

export function NewToken() {
  const trigger = (
    <Button variant="primary" icon={<Plus />}>
      New token
    </Button>
  )
  return (
    <FormDialog title="New API token" trigger={trigger}>
      {(close) => <TokenForm close={close} />}
    </FormDialog>
  )
}

export function TokenList({ tokens }: { tokens: TokenView[] }) {
  const { attempt, notice } = useAttempt()
  if (tokens.length === 0)
    return (
      <div className={`${CARD} py-8`}>
        <EmptyState icon={<KeyRound />} title="No tokens yet">
          A token acts in your name, with your role or a lower one.
        </EmptyState>
      </div>
    )
  return (
    <>
      {notice}
      <ListTable label="API tokens" columns={['Token', 'Role', 'Last used (UTC)', 'Expires', 'Actions']}>
        {tokens.map(({ id, name, role, user, lastUsedAt, expiresAt }) => (
          <tr key={id}>
            <td className="w-full wrap-anywhere">
              <p className="font-medium">{name}</p>
              <p className="text-xs text-faint">{user.email}</p>
            </td>
            <td>
              <Badge>{role}</Badge>
            </td>
            <td className="whitespace-nowrap text-soft">{lastUsedAt ? formatTime(lastUsedAt) : 'Never'}</td>
            <td className="whitespace-nowrap text-soft">{expiresAt?.toISOString().slice(0, 10) ?? 'Never'}</td>
            <td>
              <ConfirmDelete
                iconOnly
                label="Revoke token"
                question={`Revoke ${name}?`}
                onConfirm={() => attempt(revokeToken({ tokenId: id, name }))}
              >
                Whatever uses it is refused from now on.
              </ConfirmDelete>
            </td>
          </tr>
        ))}
      </ListTable>
    </>
  )
}
