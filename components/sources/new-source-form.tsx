'use client'
import { ArrowRight } from 'lucide-react'
import { type SubmitEvent, useState } from 'react'
import { createFromPasted } from '@/app/sources/actions'
import { ImportButton } from '@/components/import/import-button'
import { PASTED, readFile } from '@/components/import/use-files'
import { Button, LinkButton } from '@/components/ui/button'
import { ProblemNotice } from '@/components/ui/notice'
import { Spinner } from '@/components/ui/spinner'
import { TextField } from '@/components/ui/text-field'
import { readEndpoint } from '@/lib/builder/from-url'
import { unusedName } from '@/lib/builder/names'
import { endpointOfSample } from '@/lib/builder/place-pasted'
import { attempt, type Result } from '@/lib/builder/result'
import type { InputFile } from '@/lib/importers/importer'
import { MOST_IMPORT_BYTES } from '@/lib/importers/limits'
import { formatOf } from '@/lib/importers/registry'
import { attachSample, refuseSample } from './attach-sample'
import { StartBox, Understood } from './start-box'
import { useLeavingAction } from './use-leaving-action'

async function create({ file, ...input }: { pasted: string; name: string; file?: File }): Promise<Result<string>> {
  const refusal = file && refuseSample(file)
  if (refusal) return { ok: false, problem: refusal }
  const created = await createFromPasted({ ...input, fileName: file?.name })
  if (!created.ok) return created
  const { id, sync } = created.value
  const attached = file && (await attachSample(id, sync, file))
  return attached && !attached.ok ? attached : { ok: true, value: `/sources/${id}?sync=${sync}` }
}

interface NewSourceFormProps {
  takenNames: string[]
  /** Commands for the demo shop, by what they show, with the origin left out. */
  examples: Record<string, string>
}

export function NewSourceForm({ takenNames, examples }: NewSourceFormProps) {
  const [pasted, setPasted] = useState('')
  const [file, setFile] = useState<File>()
  const [foreign, setForeign] = useState<InputFile[]>()
  const [typedName, setTypedName] = useState<string>()
  const { start, pending, problem } = useLeavingAction(create)
  const isEmpty = pasted.trim() === ''
  const read = attempt(() => readEndpoint(pasted))
  const endpoint = read.ok ? read.value : file && isEmpty ? endpointOfSample(file.name) : undefined
  const name = typedName ?? (endpoint ? unusedName(endpoint.name, takenNames) : '')

  /** A connector or a description is no request and no sample. */
  function importIfForeign(given?: InputFile): boolean {
    const isForeign = given !== undefined && ![undefined, 'curl'].includes(formatOf(given))
    if (isForeign) setForeign([given])
    return isForeign
  }

  async function takeFile(chosen?: File) {
    setFile(chosen)
    const read = chosen && chosen.size <= MOST_IMPORT_BYTES ? await readFile(chosen).catch(() => undefined) : undefined
    if (importIfForeign(read)) setFile(undefined)
  }

  function submit(event: SubmitEvent) {
    event.preventDefault()
    if (!pending && (file || !isEmpty)) start({ pasted, name: name.trim(), file })
  }

  return (
    <>
      <form onSubmit={submit} className="rounded-xl border bg-surface shadow-control">
        <div className="flex flex-col gap-4 p-5">
          <StartBox
            label="URL or cURL command"
            placeholder={"curl https://api.example.com/v1/orders \\\n  -H 'Authorization: Bearer …'"}
            text={pasted}
            onText={(text) => importIfForeign({ name: PASTED, text }) || setPasted(text)}
            file={file}
            onFile={takeFile}
          />
          {read.ok && <Understood endpoint={read.value} />}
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
          <LinkButton href="/">Cancel</LinkButton>
          <Button
            type="submit"
            variant="primary"
            className="flex-row-reverse"
            icon={pending ? <Spinner /> : <ArrowRight />}
            isDisabled={isEmpty && !file}
          >
            Create source
          </Button>
        </div>
      </form>
      <div className="mt-4 flex items-center gap-3 rounded-xl border px-5 py-3">
        <p className="flex-1 text-xs text-soft">Have an OpenAPI, Airbyte, Matillion, DataWorks or magritte file?</p>
        <ImportButton size="small" given={foreign} onClose={() => setForeign(undefined)} />
      </div>
      <div className="mt-4 flex flex-wrap items-center gap-x-1 text-xs text-faint">
        <span className="mr-1">No API at hand? Try the demo shop:</span>
        {Object.entries(examples).map(([title, command]) => (
          <Button
            key={title}
            variant="quiet"
            size="small"
            className="px-1.5!"
            onPress={() => setPasted(command.replace('curl ', `curl ${window.location.origin}`))}
          >
            {title}
          </Button>
        ))}
      </div>
    </>
  )
}
