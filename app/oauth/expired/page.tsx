import { Unplug } from 'lucide-react'
import { Page } from '@/components/shell/page'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export const metadata = { title: 'Authorization expired' }

export default function ExpiredPage() {
  return (
    <Page>
      <EmptyState
        icon={<Unplug />}
        title="This authorization has expired"
        action={<LinkButton href="/sources">Go to the sources</LinkButton>}
      >
        Each one works once, within ten minutes. Open the source, and press Connect again.
      </EmptyState>
    </Page>
  )
}
