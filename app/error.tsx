'use client'
import { TriangleAlert } from 'lucide-react'
import { Page } from '@/components/shell/page'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'

export default function ErrorPage({ retry }: { retry: () => void }) {
  return (
    <Page>
      <EmptyState
        icon={<TriangleAlert />}
        title="This page could not be shown"
        action={<Button onPress={retry}>Try again</Button>}
      >
        Check that Inlet and its database are running. The terminal that started Inlet has the details.
      </EmptyState>
    </Page>
  )
}
