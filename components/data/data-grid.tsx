'use client'
import { useVirtualizer, type VirtualItem } from '@tanstack/react-virtual'
import { KeyRound } from 'lucide-react'
import { type CSSProperties, memo, type ReactNode, useCallback, useMemo, useRef } from 'react'

export interface GridColumn {
  name: string
  type: string
}

interface DataGridProps {
  label: string
  columns: GridColumn[]
  rows: (string | null)[][]
  /** How many rows come before these, in a paged table. */
  offset?: number
  keyColumns?: string[]
  /** Controls for a column's heading. They take the place of the key's mark. */
  controlsOf?(index: number): ReactNode
}

const ROW_HEIGHT = 30
const HEADER_HEIGHT = 46
const GUTTER = 56
const CHARACTER_WIDTH = 7.3
const LONGEST_SHOWN = 2000
const isNumeric = ({ type }: GridColumn) => type === 'bigint' || type === 'numeric'

/** Draws only the rows and columns in view, so its size does not matter. */
export function DataGrid({ label, columns, rows, offset = 0, keyColumns = [], controlsOf }: DataGridProps) {
  const scroller = useRef<HTMLElement>(null)
  const room = controlsOf ? 6 : 3
  const widthOf = useCallback(
    (index: number) => {
      const { name = '', type = '' } = columns[index] ?? {}
      const heading = Math.max(name.length, type.length) + room
      const longest = Math.max(9, heading, ...rows.slice(0, 100).map((row) => row[index]?.length ?? 0))
      return Math.ceil(Math.min(longest, 40) * CHARACTER_WIDTH) + 26
    },
    [columns, rows, room],
  )
  // A new key function is what makes the virtualiser measure again.
  const getItemKey = useCallback((index: number) => `${index}:${widthOf(index)}`, [widthOf])
  const getScrollElement = () => scroller.current
  const down = useVirtualizer({
    count: rows.length,
    getScrollElement,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEADER_HEIGHT,
    overscan: 6,
  })
  const across = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement,
    getItemKey,
    estimateSize: widthOf,
    paddingStart: GUTTER,
    overscan: 6,
  })
  const inView = across.getVirtualItems()
  const shown = useMemo(
    () =>
      inView.map(({ index, start, size }) => ({
        index,
        column: columns[index] as GridColumn,
        style: { left: start, width: size },
      })),
    [inView, columns],
  )

  return (
    <section
      ref={scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: focus lets the keyboard scroll it
      tabIndex={0}
      aria-label={label}
      className="min-h-0 flex-1 overflow-auto bg-surface -outline-offset-2"
    >
      <table
        aria-rowcount={rows.length + 1}
        aria-colcount={columns.length + 1}
        className="relative block min-w-full font-mono text-xs"
        style={{ width: across.getTotalSize(), height: down.getTotalSize() }}
      >
        <thead className="sticky top-0 z-10 block">
          <tr aria-rowindex={1} className="relative block border-b bg-canvas" style={{ height: HEADER_HEIGHT }}>
            <th scope="col" className="sr-only">
              Row
            </th>
            {shown.map(({ index, column, style }) => (
              <th
                key={index}
                scope="col"
                aria-colindex={index + 2}
                style={style}
                className="group absolute flex h-full items-center justify-between border-l pr-1.5 pl-3 text-left"
              >
                <Heading column={column} isKey={keyColumns.includes(column.name)} controls={controlsOf?.(index)} />
              </th>
            ))}
          </tr>
        </thead>
        <Rows rows={rows} offset={offset} down={down.getVirtualItems()} shown={shown} />
      </table>
    </section>
  )
}

interface RowsProps extends Required<Pick<DataGridProps, 'rows' | 'offset'>> {
  down: VirtualItem[]
  shown: { index: number; column: GridColumn; style: CSSProperties }[]
}

// The builder draws its grid again at each keystroke, and the cells are most of the work.
const Rows = memo(function Rows({ rows, offset, down, shown }: RowsProps) {
  return (
    <tbody className="block">
      {down.map(({ index: row, start }) => (
        <tr
          key={row}
          aria-rowindex={row + 2}
          className="absolute block w-full border-b leading-[29px] hover:bg-canvas"
          style={{ top: start, height: ROW_HEIGHT }}
        >
          <th
            scope="row"
            className="absolute pr-2.5 text-right text-2xs leading-[inherit] font-normal text-faint"
            style={{ width: GUTTER }}
          >
            {offset + row + 1}
          </th>
          {shown.map(({ index, column, style }) => {
            const text = rows[row]?.[index]?.slice(0, LONGEST_SHOWN)
            return (
              <td
                key={index}
                aria-colindex={index + 2}
                title={text}
                style={style}
                className={`absolute h-full truncate border-l px-3 ${isNumeric(column) ? 'text-right' : ''}`}
              >
                {text ?? <span className="text-faint italic">null</span>}
              </td>
            )
          })}
        </tr>
      ))}
    </tbody>
  )
})

function Heading({ column, isKey, controls }: { column: GridColumn; isKey: boolean; controls?: ReactNode }) {
  return (
    <>
      <span className="flex min-w-0 flex-col">
        <span className="truncate font-semibold" title={column.name}>
          {column.name}
        </span>
        <span className="text-2xs font-normal text-faint">{column.type}</span>
      </span>
      {controls ?? (isKey && <KeyRound role="img" aria-label="key" className="mr-1 text-accent" />)}
    </>
  )
}
