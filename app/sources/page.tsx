import { Plus, SearchX } from 'lucide-react'
import { pageNumber } from '@/app/_server/inputs'
import type { SourcePageProps } from '@/app/_server/page-source'
import { OnlyFor } from '@/components/access/actor'
import { Pager } from '@/components/data/pager'
import { ImportButton } from '@/components/import/import-button'
import { KeepFresh } from '@/components/shell/keep-fresh'
import { Page } from '@/components/shell/page'
import { SourceCard } from '@/components/sources/source-card'
import { TryDemo } from '@/components/sources/try-demo'
import { Welcome } from '@/components/sources/welcome'
import { LinkButton } from '@/components/ui/button'
import { Title } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { queryOf } from '@/components/ui/query-of'
import { AddressSearch } from '@/components/ui/search-box'
import { DEMO_NAME } from '@/lib/demo/source'
import { latestRunViews } from '@/lib/jobs/views'
import { listSources } from '@/lib/store/sources'

const PAGE_SIZE = 10

export const metadata = { title: 'Sources' }

export default async function SourcesPage({ searchParams }: Pick<SourcePageProps, 'searchParams'>) {
  const query = await searchParams
  const q = String(query.q ?? '')
  // What was changed last is the most likely to be wanted.
  const sources = (await listSources()).sort((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime())
  const found = sources.filter(({ name }) => name.toLowerCase().includes(q.trim().toLowerCase()))
  const page = Math.min(pageNumber.parse(query.page), Math.ceil(found.length / PAGE_SIZE) || 1)
  const shown = found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
  const runs = (await Promise.all(shown.map(({ id }) => latestRunViews(id)))).flat()
  if (sources.length === 0)
    return (
      <Page current="Sources">
        <Welcome />
      </Page>
    )
  return (
    <Page current="Sources">
      {runs.some(({ status }) => status === 'running') && <KeepFresh />}
      <Title title="Sources" detail="Each source is one API, and one schema in Postgres.">
        <OnlyFor atLeast="editor">
          {!sources.some(({ name }) => name === DEMO_NAME) && <TryDemo />}
          <ImportButton />
          <LinkButton href="/sources/new" variant="primary" icon={<Plus />}>
            New source
          </LinkButton>
        </OnlyFor>
      </Title>
      {(sources.length > PAGE_SIZE || q) && (
        <div className="flex items-center justify-between">
          <AddressSearch label="Search sources" value={q} />
          <Pager
            noun="Sources"
            page={page}
            pageSize={PAGE_SIZE}
            total={found.length}
            hrefOf={(to) => queryOf({ q, page: to })}
          />
        </div>
      )}
      {shown.length === 0 && <EmptyState icon={<SearchX />} title="No source matches" />}
      <ul aria-label="Sources" className="flex flex-col gap-4">
        {shown.map((source) => (
          <SourceCard key={source.id} source={source} runs={runs.filter(({ sourceId }) => sourceId === source.id)} />
        ))}
      </ul>
    </Page>
  )
}
