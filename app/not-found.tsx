import { FileQuestionMark } from 'lucide-react'
import { Page } from '@/components/shell/page'
import { LinkButton } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export default function NotFound() {
  return (
    <Page>
      <EmptyState
        icon={<FileQuestionMark />}
        title="Page not found"
        action={<LinkButton href="/sources">Go to the sources</LinkButton>}
      >
        Nothing lives at this address. If it was a source, it has been renamed or deleted.
      </EmptyState>
    </Page>
  )
}
