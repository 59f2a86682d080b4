import { notFound } from 'next/navigation'
import { cache } from 'react'
import type { Environment } from '@/lib/model/schema/environment'
import { getSource, type StoredSource } from '@/lib/store/sources'
import { environmentName, ofSource } from './inputs'

export interface SourcePageProps {
  params: Promise<{ id: string }>
  searchParams: Promise<Record<string, string | string[] | undefined>>
}

/** The source that a page is about, read once for the page and its title. */
export const pageSource = cache(async (id: string) => {
  const source = ofSource.safeParse({ id }).success ? await getSource(id) : null
  return source ?? notFound()
})

/** The environment that a page's address asks for. By default it is the one in which the builder works. */
export function pageEnvironment(
  source: StoredSource,
  query: { environment?: unknown },
  usual: Environment = 'development',
): Environment {
  return source.hasEnvironments ? environmentName.catch(usual).parse(query.environment) : 'production'
}
