'use client'
import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import { useMemo } from 'react'
import type { Review } from '@/lib/builder/review-import'
import type { InputFile } from '@/lib/importers/importer'
import type { Place } from '@/lib/model/errors'
import { useFirst } from './use-first'

const LONGEST_QUOTE = 200
const KINDS = [
  { list: 'problems', label: 'Error', Icon: CircleAlert, ink: 'text-bad' },
  { list: 'omitted', label: 'Not carried over', Icon: TriangleAlert, ink: 'text-warn' },
  { list: 'warnings', label: '', Icon: Info, ink: 'text-faint' },
] as const

/** The gravest first, each with the line that it is about. */
export function FindingList({ review, files }: { review: Review; files: InputFile[] }) {
  const lines = useMemo(() => new Map(files.map(({ name, text }) => [name, text.split(/\r\n?|\n/)])), [files])
  const { shown, more } = useFirst(
    KINDS.flatMap((kind) => review[kind.list].map((finding) => ({ ...kind, ...finding }))),
  )
  const secrets = Object.values(review.source?.secrets ?? {}).filter(Boolean)
  const quote = ({ file, line }: Place) =>
    secrets
      .reduce((text, secret) => text.replaceAll(secret, '••••'), lines.get(file)?.[line - 1] ?? '')
      .trim()
      .slice(0, LONGEST_QUOTE)
  return (
    <>
      <ul aria-label="Findings" className="divide-y">
        {shown.map(({ label, Icon, ink, message, fix, place }, index) => (
          <li key={index} className="flex gap-2.5 px-4 py-2.5 text-xs">
            <Icon className={`mt-px ${ink}`} />
            <div className="flex min-w-0 flex-1 flex-col gap-1.5">
              <p className="wrap-anywhere">
                {label && <span className={`font-semibold ${ink}`}>{label}: </span>}
                {message} <span className="text-soft">{fix}</span>
              </p>
              {place && (
                <p className="flex gap-3 rounded-md bg-wash px-2 py-1 font-mono text-2xs text-soft">
                  <span className="flex max-w-1/2 shrink-0 font-medium">
                    <span className="truncate">{place.file}</span>:{place.line}
                  </span>
                  <span className="truncate text-faint">{quote(place)}</span>
                </p>
              )}
            </div>
          </li>
        ))}
      </ul>
      {more}
    </>
  )
}
