import { notFound } from 'next/navigation'
import { cache } from 'react'
import { getSource } from '@/lib/store/sources'
import { ofSource } from './inputs'

export interface SourcePageProps {
  params: Promise<{ id: string }>
  searchParams: Promise<Record<string, string | string[] | undefined>>
}

/** The source that a page is about, read once for the page and its title. */
export const pageSource = cache(async (id: string) => {
  const source = ofSource.safeParse({ id }).success ? await getSource(id) : null
  return source ?? notFound()
})
