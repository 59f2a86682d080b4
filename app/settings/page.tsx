import { pageActor } from '@/app/_server/caller'
import { PasswordForm } from '@/components/access/password-form'
import { SettingsPage } from '@/components/access/settings-page'

export const metadata = { title: 'Account' }

export default async function AccountPage() {
  const actor = await pageActor()
  return (
    <SettingsPage
      actor={actor}
      title="Account"
      about={`You are signed in as ${actor.email}, with the ${actor.role} role.`}
    >
      <PasswordForm />
    </SettingsPage>
  )
}
