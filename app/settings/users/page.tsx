import { pageActor } from '@/app/_server/caller'
import { SettingsPage } from '@/components/access/settings-page'
import { AddUser, UserList } from '@/components/access/users'
import { listUsers } from '@/lib/access/users'

export const metadata = { title: 'Users' }

export default async function UsersPage() {
  const actor = await pageActor('admin')
  return (
    <SettingsPage
      actor={actor}
      title="Users"
      about="No one can sign up. Only the people here can sign in."
      action={<AddUser />}
    >
      <UserList users={await listUsers()} />
    </SettingsPage>
  )
}
