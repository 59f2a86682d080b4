import type { PaginateConfig } from '../../model/schema/paginate'
import type { Scope } from '../expression/evaluate'
import { render, renderText } from '../expression/render'
import { byCursor } from './cursor'
import { byLinkHeader, byNextUrl, byPlainSigns } from './links'
import { byOffset } from './offset'
import { byPage } from './page'
import type { Paginator } from './paginator'
import { settle } from './settle'

export async function createPaginator(given: PaginateConfig | undefined, scope: Scope): Promise<Paginator> {
  const config = await settle(given, scope)
  switch (config?.type) {
    case 'page':
      return byPage(config)
    case 'offset':
      return byOffset(config)
    case 'cursor':
      return byCursor(config, config.initial === undefined ? null : await render(config.initial, scope))
    case 'next-url':
      return byNextUrl(
        config,
        await renderText(config.prefix ?? '', scope),
        config.relativeTo && (await renderText(config.relativeTo, scope)),
      )
    case 'link-header':
      return byLinkHeader
    case 'none':
      return { first: { value: null }, after: () => ({ end: 'it is a single request' }) }
    case undefined:
      return byPlainSigns
  }
}
