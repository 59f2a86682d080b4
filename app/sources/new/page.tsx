import { pageActor } from '@/app/_server/caller'
import { Page } from '@/components/shell/page'
import { NewSourceForm } from '@/components/sources/new-source-form'
import { Title } from '@/components/ui/card'
import { curlOf } from '@/lib/demo/handle'
import { type Route, routes } from '@/lib/demo/routes'
import { listSources } from '@/lib/store/sources'

export const metadata = { title: 'New source' }

const EXAMPLES = {
  orders: '/orders',
  shipments: '/shipments',
  'stores (XML)': '/stores.xml',
  'a search': '/products/search',
}
const examples = Object.fromEntries(
  Object.entries(EXAMPLES).map(([title, path]) => [
    title,
    curlOf(routes.find((route) => route.path === path) as Route, ''),
  ]),
)

export default async function NewSourcePage() {
  await pageActor('editor')
  const sources = await listSources()
  return (
    <Page place="New source">
      <div className="mx-auto mt-[6vh] flex w-full max-w-xl flex-col gap-4">
        <Title
          title="New source"
          detail="Paste one request. Inlet sends it, and works out the records, the paging and the key."
        />
        <div>
          <NewSourceForm takenNames={sources.map(({ name }) => name)} examples={examples} />
        </div>
      </div>
    </Page>
  )
}
