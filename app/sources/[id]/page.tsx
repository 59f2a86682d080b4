import { pageActor } from '@/app/_server/caller'
import { pageSource, type SourcePageProps } from '@/app/_server/page-source'
import { SourceReader } from '@/components/access/source-reader'
import { Builder } from '@/components/builder/builder'
import { connectFailure } from '@/lib/jobs/connect'
import { latestRunViews } from '@/lib/jobs/views'
import { readHead } from '@/lib/store/drafts'
import { listSecretNames } from '@/lib/store/secrets'

export async function generateMetadata({ params }: SourcePageProps) {
  return { title: (await pageSource((await params).id)).name }
}

export default async function BuilderPage({ params, searchParams }: SourcePageProps) {
  const { id, name, yaml, version } = await pageSource((await params).id)
  if ((await pageActor()).role === 'viewer') return <SourceReader source={await pageSource(id)} />
  const [head, secrets, runs] = await Promise.all([readHead(id), listSecretNames(id), latestRunViews(id)])
  const failure = connectFailure(String((await searchParams).failure))
  return <Builder source={{ id, name, text: yaml, version, head, secrets, connectFailure: failure }} runs={runs} />
}
