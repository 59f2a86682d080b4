import { Plus } from 'lucide-react'
import { connection } from 'next/server'
import { OnlyFor } from '@/components/access/actor'
import { KeepFresh } from '@/components/shell/keep-fresh'
import { Page } from '@/components/shell/page'
import { SourceCard } from '@/components/sources/source-card'
import { TryDemo } from '@/components/sources/try-demo'
import { Welcome } from '@/components/sources/welcome'
import { LinkButton } from '@/components/ui/button'
import { DEMO_NAME } from '@/lib/demo/source'
import { latestRunViews } from '@/lib/jobs/views'
import { listSources } from '@/lib/store/sources'

export default async function SourcesPage() {
  await connection()
  const [sources, runs] = await Promise.all([listSources(), latestRunViews()])
  if (sources.length === 0)
    return (
      <Page>
        <Welcome />
      </Page>
    )
  return (
    <Page>
      {runs.some(({ status }) => status === 'running') && <KeepFresh />}
      <div className="mb-6 flex items-start gap-2">
        <div className="flex-1">
          <h1 className="text-xl font-semibold tracking-tight">Sources</h1>
          <p className="mt-0.5 text-soft">Each source is one API, and one schema in Postgres.</p>
        </div>
        <OnlyFor atLeast="editor">
          {!sources.some(({ name }) => name === DEMO_NAME) && <TryDemo />}
          <LinkButton href="/sources/new" variant="primary" icon={<Plus />}>
            New source
          </LinkButton>
        </OnlyFor>
      </div>
      <ul aria-label="Sources" className="flex flex-col gap-4">
        {sources.map((source) => (
          <SourceCard key={source.id} source={source} runs={runs.filter(({ sourceId }) => sourceId === source.id)} />
        ))}
      </ul>
    </Page>
  )
}
