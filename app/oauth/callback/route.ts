import { redirect } from 'next/navigation'
import { pageActor } from '@/app/_server/caller'
import { audit } from '@/lib/access/audit'
import { finishConnect } from '@/lib/jobs/connect'
import { getSource } from '@/lib/store/sources'

export async function GET(request: Request): Promise<never> {
  const actor = await pageActor('editor')
  const finished = await finishConnect(new URL(request.url).searchParams)
  if (!finished) redirect('/oauth/expired')
  const { sourceId, ...selection } = finished
  if (!selection.failure) await audit({ actor, what: 'Finish connecting', source: (await getSource(sourceId))?.name })
  const query = new URLSearchParams(Object.entries(selection).flatMap(([key, value]) => (value ? [[key, value]] : [])))
  redirect(`/sources/${sourceId}${query.size > 0 ? `?${query}` : ''}`)
}
