'use client'
import { ArrowRight } from 'lucide-react'
import { type SubmitEvent, useState } from 'react'
import { createFromUrl } from '@/app/sources/actions'
import { Button, LinkButton } from '@/components/ui/button'
import { ProblemNotice } from '@/components/ui/notice'
import { TextField } from '@/components/ui/text-field'
import { type Endpoint, readEndpoint } from '@/lib/builder/from-url'
import { unusedName } from '@/lib/builder/names'
import { useLeavingAction } from './use-leaving-action'

function tryRead(address: string): Endpoint | undefined {
  try {
    return readEndpoint(address)
  } catch {
    return undefined
  }
}

export function NewSourceForm({ takenNames }: { takenNames: string[] }) {
  const [url, setUrl] = useState('')
  const [typedName, setTypedName] = useState<string>()
  const { start, pending, problem } = useLeavingAction(createFromUrl)
  const endpoint = tryRead(url)
  const name = typedName ?? (endpoint ? unusedName(endpoint.name, takenNames) : '')

  function submit(event: SubmitEvent) {
    event.preventDefault()
    start({ url, name: name.trim() })
  }

  return (
    <form onSubmit={submit} className="rounded-xl border bg-surface shadow-control">
      <div className="flex flex-col gap-4 p-5">
        <TextField
          code
          autoFocus
          label="Endpoint URL"
          placeholder="https://api.example.com/v1/orders?status=open"
          hint="Any address that answers with JSON. Credentials come next."
          value={url}
          onChange={setUrl}
        />
        {endpoint && <Understood endpoint={endpoint} />}
        <TextField
          code
          label="Source name"
          hint={
            endpoint && name
              ? `Rows land in the Postgres table ${name}.${endpoint.sync}.`
              : 'Also the name of the Postgres schema that holds its tables.'
          }
          value={name}
          onChange={setTypedName}
        />
        {problem && <ProblemNotice problem={problem} />}
      </div>
      <div className="flex justify-end gap-2 border-t px-5 py-3">
        <LinkButton href="/" variant="quiet">
          Cancel
        </LinkButton>
        <Button
          type="submit"
          variant="primary"
          className="flex-row-reverse"
          icon={<ArrowRight />}
          isPending={pending}
          isDisabled={url.trim() === ''}
        >
          Create source
        </Button>
      </div>
    </form>
  )
}

function Understood({ endpoint: { baseUrl, path, query, secrets } }: { endpoint: Endpoint }) {
  const parts = {
    'Base URL': baseUrl,
    Path: path,
    Query: Object.entries(query)
      .map(([name, value]) => `${name} = ${value}`)
      .join('\n'),
    'Kept as secrets': Object.keys(secrets).join(', '),
  }
  return (
    <dl className="grid grid-cols-[7rem_1fr] gap-y-1.5 rounded-lg border bg-canvas p-3 text-xs">
      {Object.entries(parts)
        .filter(([, text]) => text)
        .map(([term, text]) => (
          <div key={term} className="contents">
            <dt className="text-faint">{term}</dt>
            <dd className="font-mono wrap-anywhere whitespace-pre-wrap">{text}</dd>
          </div>
        ))}
    </dl>
  )
}
