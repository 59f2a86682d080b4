import { pageActor } from '@/app/_server/caller'
import { SettingsPage } from '@/components/access/settings-page'
import { NewToken, TokenList } from '@/components/access/tokens'
import { listTokens } from '@/lib/access/tokens'

export const metadata = { title: 'API tokens' }

export default async function TokensPage() {
  const actor = await pageActor()
  const about = (
    <>
      For scripts, orchestrators and Prometheus. The{' '}
      <a href="/api/v1/openapi.json" className="text-accent underline">
        OpenAPI document
      </a>{' '}
      lists what they can do.
    </>
  )
  return (
    <SettingsPage actor={actor} title="API tokens" about={about} action={<NewToken />}>
      <TokenList tokens={await listTokens(actor)} />
    </SettingsPage>
  )
}
