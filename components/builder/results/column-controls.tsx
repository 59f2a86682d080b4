'use client'
import { Braces, Check, ChevronDown, ChevronRight, KeyRound, Pencil, Trash2, Type } from 'lucide-react'
import { type ReactNode, type SubmitEvent, useRef, useState } from 'react'
import {
  Button as AriaButton,
  Dialog,
  Menu,
  MenuItem,
  type MenuItemProps,
  MenuTrigger,
  Popover,
  SubmenuTrigger,
} from 'react-aria-components'
import { Button } from '@/components/ui/button'
import { TextField } from '@/components/ui/text-field'
import { COLUMN_TYPES, type ColumnType, columnName } from '@/lib/model/schema/table'
import type { Columns, EditableColumn } from './use-columns'

const SMALL = 'grid size-6 shrink-0 cursor-pointer place-items-center rounded text-faint hover:bg-wash'
const POPOVER = 'overflow-auto rounded-lg border bg-raised shadow-overlay'

interface ControlProps {
  column: EditableColumn
  columns: Columns
}

/** The key's switch and the menu of one column. */
export function ColumnControls({ column, columns }: ControlProps) {
  const trigger = useRef<HTMLButtonElement>(null)
  const [renaming, setRenaming] = useState(false)
  return (
    <span className="flex shrink-0">
      <button
        type="button"
        aria-label={`Use ${column.name} as key`}
        aria-pressed={column.key}
        title={column.key ? 'Part of the key' : 'Use as key'}
        onClick={() => columns.edit((table) => table.setKey(column, !column.key))}
        className={`${SMALL} opacity-0 group-hover:opacity-100 focus-visible:opacity-100 aria-pressed:text-accent aria-pressed:opacity-100`}
      >
        <KeyRound />
      </button>
      <MenuTrigger>
        <AriaButton ref={trigger} aria-label={`Change column ${column.name}`} className={SMALL}>
          <ChevronDown />
        </AriaButton>
        <Popover placement="bottom end" offset={4} className={POPOVER}>
          <ColumnMenu column={column} columns={columns} onRename={() => setRenaming(true)} />
        </Popover>
      </MenuTrigger>
      {renaming && (
        <Popover isOpen onOpenChange={setRenaming} triggerRef={trigger} placement="bottom end" className={POPOVER}>
          <Dialog aria-label={`Rename ${column.name}`} className="w-80 p-4 outline-none">
            <RenameForm column={column} columns={columns} onDone={() => setRenaming(false)} />
          </Dialog>
        </Popover>
      )}
    </span>
  )
}

function ColumnMenu({ column, columns, onRename }: ControlProps & { onRename(): void }) {
  const { name, field, inferred, key } = column
  const { all, edit, setting, list } = columns
  const declared = setting('columns', name) ?? setting('add', name)
  const isOwn = !inferred && declared === undefined
  const chosen = setting('columns', name, 'type') ?? setting('add', name, 'type')
  const steps = inferred && field ? field.split('/') : []
  const objects = steps.slice(2).map((_, depth) => steps.slice(0, depth + 2).join('/'))
  const inside = (object: string) => all.filter((each) => each.inferred && each.field?.startsWith(`${object}/`))
  const isKept = field !== null && list('keepJson').includes(field)
  const typeItem = (type?: ColumnType) => (
    <Item
      key={type ?? 'auto'}
      icon={<Check className={chosen === type ? 'text-accent' : 'invisible'} />}
      onAction={() => edit((table) => table.retype(column, type))}
    >
      {type ?? 'Decided by the values'}
    </Item>
  )
  return (
    <Menu className="max-w-80 min-w-48 p-1 outline-none">
      <Item icon={<Pencil />} isDisabled={isOwn} onAction={onRename}>
        Rename
      </Item>
      <SubmenuTrigger>
        <Item icon={<Type />} isDisabled={isOwn} after={<ChevronRight />}>
          Type
        </Item>
        <Popover offset={4} className={POPOVER}>
          <Menu className="p-1 outline-none">{[undefined, ...COLUMN_TYPES].map(typeItem)}</Menu>
        </Popover>
      </SubmenuTrigger>
      <Item icon={<KeyRound />} onAction={() => edit((table) => table.setKey(column, !key))}>
        {key ? 'Take out of the key' : 'Make it the key'}
      </Item>
      {objects.map((object) => (
        <Item key={object} icon={<Braces />} onAction={() => edit((table) => table.keepJson(object, inside(object)))}>
          {`Keep ${object} as JSON`}
        </Item>
      ))}
      {isKept ? (
        <Item icon={<Braces />} onAction={() => edit((table) => table.takeFrom('keepJson', field))}>
          Flatten into columns
        </Item>
      ) : (
        objects.length === 0 &&
        column.type !== 'jsonb' && (
          <Item icon={<Braces />} isDisabled={isOwn} onAction={() => edit((table) => table.retype(column, 'jsonb'))}>
            Keep as JSON
          </Item>
        )
      )}
      <Item
        icon={<Trash2 />}
        isDisabled={isOwn || all.length === 1}
        onAction={() => edit((table) => table.drop(column))}
      >
        Drop
      </Item>
    </Menu>
  )
}

function Item({
  icon,
  after,
  children,
  ...props
}: MenuItemProps & { icon: ReactNode; after?: ReactNode; children: string }) {
  return (
    <MenuItem
      {...props}
      textValue={children}
      className="flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 text-soft outline-none data-disabled:cursor-default data-disabled:opacity-45 data-focused:chosen-item data-open:bg-wash"
    >
      {icon}
      <span className="flex-1 truncate text-ink">{children}</span>
      {after}
    </MenuItem>
  )
}

function RenameForm({ column, columns, onDone }: ControlProps & { onDone(): void }) {
  const [typed, setTyped] = useState(column.name)
  const name = typed.trim()
  const isNew = name !== column.name
  const refusal = columns.all.some((other) => other.name === name)
    ? 'Another column has this name.'
    : columnName.safeParse(name).error?.issues[0]?.message.replace(/^./, (letter) => letter.toUpperCase())
  function submit(event: SubmitEvent) {
    event.preventDefault()
    if (isNew && refusal) return
    if (isNew) columns.edit((table) => table.rename(column, name))
    onDone()
  }
  return (
    <form onSubmit={submit}>
      <TextField
        code
        autoFocus
        label="Column name"
        value={typed}
        error={isNew ? refusal : undefined}
        onChange={setTyped}
        onFocus={({ target }) => (target as HTMLInputElement).select()}
        action={
          <Button type="submit" variant="primary">
            Rename
          </Button>
        }
      />
    </form>
  )
}
