import { SourceBar } from '@/components/shell/source-bar'
import type { StoredSource } from '@/lib/store/sources'

/** What a viewer gets in place of the builder, whose previews send requests with the source's secrets. */
export function SourceReader({ source }: { source: StoredSource }) {
  return (
    <>
      <SourceBar source={source} current="build" />
      <main className="min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto max-w-5xl px-6 py-10">
          <h1 className="text-xl font-semibold tracking-tight">{source.name}.yaml</h1>
          <p className="mt-0.5 mb-6 text-soft">
            Version {source.version}. To change or run it, you need the editor role.
          </p>
          <pre className="rounded-xl border bg-surface p-5 font-mono text-xs/5 whitespace-pre-wrap wrap-anywhere shadow-control">
            {source.yaml}
          </pre>
        </div>
      </main>
    </>
  )
}
