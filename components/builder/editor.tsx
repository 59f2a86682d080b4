'use client'
import { CircleAlert, FileCode } from 'lucide-react'
import { useState } from 'react'
import { DestinationForm } from '@/components/destination/destination-form'
import { labelOf } from '@/components/schema-form/labels'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { ProblemNotice } from '@/components/ui/notice'
import { PaneHeader } from '@/components/ui/pane'
import { Segmented } from '@/components/ui/segmented'
import { useDraft } from './draft'
import { ConnectionForm } from './forms/connection-form'
import { SecretsForm } from './forms/secrets-form'
import { SyncForm } from './forms/sync-form'
import { type Selection, useSelection } from './use-selection'
import { YamlEditor } from './yaml-editor'

const VIEWS = [
  { id: 'form', label: 'Form' },
  { id: 'yaml', label: 'YAML' },
] as const

export function Editor({ sync, connection, page }: Selection) {
  const { source, readable, problems, failure } = useDraft()
  const { view, select } = useSelection()
  const [jump, setJump] = useState<{ line: number }>()

  function showYaml(line?: number) {
    setJump(line ? { line } : undefined)
    if (!view) select({ view: 'yaml' })
  }

  return (
    <section
      aria-label="Editor"
      className={`flex shrink-0 flex-col border-r bg-surface ${view ? 'w-[44%]' : 'w-[clamp(22rem,29%,30rem)]'}`}
    >
      <PaneHeader>
        <h1 className="truncate font-semibold">
          {view ? `${source.name}.yaml` : (sync ?? connection ?? labelOf(page ?? 'connection'))}
        </h1>
        <Segmented
          label="View"
          hideLabel
          options={VIEWS}
          value={view ?? 'form'}
          onChange={(id) => (id === 'yaml' ? showYaml() : select({ view: undefined }))}
        />
      </PaneHeader>
      {failure && (
        <div className="border-b p-3">
          <ProblemNotice problem={failure} />
        </div>
      )}
      {view ? (
        <YamlEditor jump={jump} />
      ) : readable ? (
        <div key={`${connection} ${page}`} className="relative min-h-0 flex-1 overflow-y-auto">
          {sync !== undefined ? (
            <SyncForm sync={sync} />
          ) : page === 'destination' ? (
            <DestinationForm />
          ) : page ? (
            <SecretsForm />
          ) : (
            <ConnectionForm name={connection} />
          )}
        </div>
      ) : (
        <EmptyState
          icon={<FileCode />}
          title="The YAML is broken"
          action={<Button onPress={() => showYaml(problems[0]?.place?.line)}>Open the YAML</Button>}
        >
          The form comes back once the text can be read.
        </EmptyState>
      )}
      {problems.length > 0 && (
        <ul
          aria-label="Problems"
          aria-live="polite"
          className="max-h-44 shrink-0 overflow-y-auto border-t bg-bad-wash py-1.5"
        >
          {problems.map(({ message, fix, place }) => (
            <li key={`${place?.line} ${place?.path} ${message}`}>
              <button
                type="button"
                onClick={() => showYaml(place?.line)}
                className="flex w-full cursor-pointer gap-2 px-4 py-1.5 text-left text-xs -outline-offset-2 hover:bg-bad/5"
              >
                <CircleAlert className="mt-px text-bad" />
                <span className="min-w-0 flex-1 wrap-anywhere">
                  <span className="font-medium">{message}</span> <span className="text-soft">{fix}</span>
                </span>
                {place && <span className="font-mono text-2xs text-soft">Line {place.line}</span>}
              </button>
            </li>
          ))}
        </ul>
      )}
    </section>
  )
}
