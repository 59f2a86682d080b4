import { pageSource, type SourcePageProps } from '@/app/_server/page-source'
import { Builder } from '@/components/builder/builder'
import { connectFailure } from '@/lib/jobs/connect'
import { latestRunViews } from '@/lib/jobs/views'
import { listSecretNames } from '@/lib/store/secrets'

export async function generateMetadata({ params }: SourcePageProps) {
  return { title: (await pageSource((await params).id)).name }
}

export default async function BuilderPage({ params, searchParams }: SourcePageProps) {
  const { id, name, yaml, version } = await pageSource((await params).id)
  const [secrets, runs] = await Promise.all([listSecretNames(id), latestRunViews(id)])
  const failure = connectFailure(String((await searchParams).failure))
  return <Builder source={{ id, name, text: yaml, version, secrets, connectFailure: failure }} runs={runs} />
}
