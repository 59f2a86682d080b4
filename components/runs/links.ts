import { queryOf } from '@/components/ui/query-of'
import type { Environment } from '@/lib/model/schema/environment'

export function syncHref({
  sourceId,
  sync,
  environment,
}: {
  sourceId: string
  sync: string
  environment?: Environment
}): string {
  return `/sources/${sourceId}/runs${queryOf({ sync, environment })}`
}
