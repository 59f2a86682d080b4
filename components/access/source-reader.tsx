import { SourcePage } from '@/components/shell/source-page'
import { CARD, Title } from '@/components/ui/card'
import type { StoredSource } from '@/lib/store/sources'

/** What a viewer gets in place of the builder, whose previews send requests with the source's secrets. */
export function SourceReader({ source }: { source: StoredSource }) {
  return (
    <SourcePage source={source} current="build">
      <Title
        title={`${source.name}.yaml`}
        detail={`Version ${source.version}. To change or run it, you need the editor role.`}
      />
      <pre className={`${CARD} p-5 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere`}>{source.yaml}</pre>
    </SourcePage>
  )
}
