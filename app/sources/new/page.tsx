import { connection } from 'next/server'
import { Page } from '@/components/shell/page'
import { NewSourceForm } from '@/components/sources/new-source-form'
import { listSources } from '@/lib/store/sources'

export const metadata = { title: 'New source' }

export default async function NewSourcePage() {
  await connection()
  const sources = await listSources()
  return (
    <Page place="New source">
      <div className="mx-auto mt-[6vh] w-full max-w-xl">
        <h1 className="text-xl font-semibold tracking-tight">New source</h1>
        <p className="mt-0.5 mb-6 text-soft">
          Paste the address of one endpoint. You can add more of the same API later.
        </p>
        <NewSourceForm takenNames={sources.map(({ name }) => name)} />
      </div>
    </Page>
  )
}
