import { redirect } from 'next/navigation'
import { finishConnect } from '@/lib/jobs/connect'

export async function GET(request: Request): Promise<never> {
  const finished = await finishConnect(new URL(request.url).searchParams)
  if (!finished) redirect('/oauth/expired')
  const { sourceId, ...selection } = finished
  const query = new URLSearchParams(Object.entries(selection).flatMap(([key, value]) => (value ? [[key, value]] : [])))
  redirect(`/sources/${sourceId}${query.size > 0 ? `?${query}` : ''}`)
}
