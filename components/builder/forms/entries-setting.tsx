'use client'
import { X } from 'lucide-react'
import { Button } from '@/components/ui/button'
import { LABEL } from '@/components/ui/field-styles'
import { CommitField } from '@/components/ui/text-field'
import { keysAt, renameKey } from '@/lib/builder/edit-yaml'
import type { KeyPath } from '@/lib/model/errors'
import { useDraft } from '../draft'
import { TextSetting } from './settings'

/** A map of names to values, such as query parameters. Naming the blank last row adds an entry. */
export function EntriesSetting({ path, label, noun }: { path: KeyPath; label: string; noun: string }) {
  const { values, set, change } = useDraft()
  const names = keysAt(values, path)
  const remove = (name: string) => set(names.length === 1 ? path : [...path, name], undefined)

  function rename(name: string, to: string) {
    if (name === '') set([...path, to], '')
    else if (to === '') remove(name)
    else change((text) => renameKey(text, [...path, name], to))
  }

  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className={`${LABEL} mb-1.5`}>{label}</legend>
      {[...names, ''].map((name, row) => (
        <div key={row} className="flex items-start gap-1.5">
          <CommitField
            code
            hideLabel
            label={name ? `Name of ${name}` : `New ${noun}`}
            placeholder={`Add a ${noun}`}
            value={name}
            refuse={(to) => (names.includes(to) ? 'Already listed.' : undefined)}
            onCommit={(to) => rename(name, to)}
          />
          <TextSetting
            typed
            keepEmpty
            hideLabel
            label={name ? `Value of ${name}` : `Value of the new ${noun}`}
            placeholder="Value"
            path={[...path, name]}
            isReadOnly={!name}
          />
          <Button
            variant="quiet"
            size="icon"
            icon={<X />}
            aria-label={`Remove ${name}`}
            className={`mt-0.5 ${name ? '' : 'invisible'}`}
            onPress={() => remove(name)}
          />
        </div>
      ))}
    </fieldset>
  )
}
