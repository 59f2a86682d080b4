'use client'
import { Search } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { CONTROL } from './field-styles'
import { Spinner } from './spinner'
import { useAddress } from './use-address'

const PAUSE_MILLISECONDS = 200

interface SearchBoxProps {
  label: string
  defaultValue?: string
  isPending?: boolean
  onChange(text: string): void
}

export function SearchBox({ label, defaultValue, isPending, onChange }: SearchBoxProps) {
  return (
    <div className="relative w-64">
      <span className="absolute top-2.25 left-2.5 text-faint">{isPending ? <Spinner /> : <Search />}</span>
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        defaultValue={defaultValue}
        onChange={(event) => onChange(event.target.value)}
        className={`${CONTROL} pl-8`}
      />
    </div>
  )
}

/** A search that the server does: its text is `q` in the address. */
export function AddressSearch({ label, value }: { label: string; value: string }) {
  const { go, isPending } = useAddress()
  const timer = useRef<number>(undefined)
  useEffect(() => () => clearTimeout(timer.current), [])
  function search(q: string) {
    clearTimeout(timer.current)
    timer.current = window.setTimeout(() => go({ q, page: undefined }, 'replace'), PAUSE_MILLISECONDS)
  }
  return <SearchBox label={label} defaultValue={value} isPending={isPending} onChange={search} />
}
