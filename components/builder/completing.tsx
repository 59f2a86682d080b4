'use client'
import { type KeyboardEvent, type ReactNode, type SyntheticEvent, useEffect, useId, useState } from 'react'
import { createPortal } from 'react-dom'
import { type Completion, matching, nameBeingTyped } from '@/lib/builder/completions'
import { useNames } from './use-names'

type Input = HTMLInputElement | HTMLTextAreaElement

interface Offer {
  input: Input
  typed: string
  isExpression: boolean
  names: Completion[]
  active: number
}

const KINDS = ['template', 'templated-json', 'expression']
const LIST_HEIGHT = 232

/** Completes names in every template and expression below it. Each field says what it holds through its `Place`. */
export function Completing({ children }: { children: ReactNode }) {
  const namesAt = useNames()
  const listId = useId()
  const [offer, setOffer] = useState<Offer>()
  const close = () => setOffer(undefined)

  function look({ target }: SyntheticEvent) {
    const input = target as Input
    const { kind = '', path } = input.closest<HTMLElement>('[data-path]')?.dataset ?? {}
    if (!path || !KINDS.includes(kind) || input.type === 'password' || input.selectionStart == null) return close()
    const isExpression = kind === 'expression'
    const typed = nameBeingTyped(input.value.slice(0, input.selectionStart), isExpression)
    const names = typed === undefined ? [] : matching(namesAt(JSON.parse(path)), typed)
    setOffer(typed !== undefined && names.length > 0 ? { input, typed, isExpression, names, active: 0 } : undefined)
  }

  function accept({ input, typed, isExpression }: Offer, { name }: Completion) {
    const caret = input.selectionStart ?? 0
    const opening = input.value.slice(0, caret - typed.length).endsWith('{{') ? ' ' : ''
    const closing = isExpression || /^[^{]*\}\}/.test(input.value.slice(caret)) ? '' : ' }}'
    input.setSelectionRange(caret - typed.length, caret)
    // Unlike setting the value, this reaches the field's own handler, and leaves the caret after the name.
    document.execCommand('insertText', false, opening + name + closing)
    close()
  }

  function press(event: KeyboardEvent) {
    if (!offer) return
    const { names, active } = offer
    const step = { ArrowDown: 1, ArrowUp: names.length - 1 }[event.key]
    if (step !== undefined) setOffer({ ...offer, active: (active + step) % names.length })
    else if (event.key === 'Enter' || event.key === 'Tab') accept(offer, names[active] as Completion)
    else if (event.key === 'Escape') close()
    else return /^(Arrow|Home|End)/.test(event.key) ? close() : undefined
    event.preventDefault()
    event.stopPropagation()
  }

  useEffect(() => {
    if (!offer) return
    const optionId = `${listId}-${offer.active}`
    const aria = { 'aria-autocomplete': 'list', 'aria-controls': listId, 'aria-activedescendant': optionId }
    for (const [name, value] of Object.entries(aria)) offer.input.setAttribute(name, value)
    document.getElementById(optionId)?.scrollIntoView({ block: 'nearest' })
    return () => {
      for (const name of Object.keys(aria)) offer.input.removeAttribute(name)
    }
  }, [offer, listId])

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the events of the fields inside it
    <div className="contents" onChange={look} onKeyDownCapture={press} onBlur={close} onWheel={close}>
      {children}
      {offer &&
        createPortal(<List id={listId} offer={offer} onAccept={(name) => accept(offer, name)} />, document.body)}
    </div>
  )
}

function List({ id, offer, onAccept }: { id: string; offer: Offer; onAccept(name: Completion): void }) {
  const { left, top, bottom } = offer.input.getBoundingClientRect()
  const fitsBelow = bottom + LIST_HEIGHT < window.innerHeight
  return (
    <div
      id={id}
      role="listbox"
      aria-label="Names"
      tabIndex={0}
      style={fitsBelow ? { left, top: bottom + 4 } : { left, bottom: window.innerHeight - top + 4 }}
      className="fixed z-50 max-h-56 w-84 overflow-y-auto rounded-lg border bg-raised p-1 shadow-overlay"
      onMouseDown={(event) => event.preventDefault()}
      onWheel={(event) => event.stopPropagation()}
    >
      {offer.names.map((completion, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the keys are heard at the field, which keeps the focus
        <div
          key={completion.name}
          id={`${id}-${index}`}
          role="option"
          tabIndex={-1}
          aria-selected={index === offer.active}
          className="flex cursor-pointer items-baseline justify-between gap-3 rounded-md px-2 py-1 hover:bg-wash aria-selected:chosen-item"
          onClick={() => onAccept(completion)}
        >
          <span className="truncate font-mono text-xs">{completion.name}</span>
          <span className="shrink-0 text-2xs text-faint">{completion.about}</span>
        </div>
      ))}
    </div>
  )
}
