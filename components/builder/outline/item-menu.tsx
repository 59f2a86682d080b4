'use client'
import { Menu, MenuItem, MenuSection, Popover } from 'react-aria-components'
import type { Command } from './use-commands'

const ARROWS = { ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→' }

interface ItemMenuProps {
  anchor: HTMLElement
  groups: Command[][]
  onClose(): void
}

/** One menu serves every item, so that a long outline costs little to draw. */
export function ItemMenu({ anchor, groups, onClose }: ItemMenuProps) {
  return (
    <Popover
      isOpen
      aria-label="Actions"
      triggerRef={{ current: anchor }}
      onOpenChange={onClose}
      placement="bottom start"
      offset={4}
      className="min-w-52 overflow-auto rounded-lg border bg-raised shadow-overlay"
    >
      <Menu autoFocus="first" aria-label="Actions" onClose={onClose} className="divide-y outline-none">
        {groups.map((commands) => (
          <MenuSection key={commands[0]?.label} className="p-1">
            {commands.map(({ label, icon, key, run }) => (
              <MenuItem
                key={label}
                id={label}
                textValue={label}
                isDisabled={!run}
                onAction={run || undefined}
                className="flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 outline-none data-disabled:cursor-default data-disabled:opacity-45 data-focused:chosen-item *:[svg]:text-faint"
              >
                {icon}
                {label}
                {key && (
                  <kbd aria-hidden className="ml-auto pl-4 font-sans text-2xs text-faint">
                    Alt {ARROWS[key]}
                  </kbd>
                )}
              </MenuItem>
            ))}
          </MenuSection>
        ))}
      </Menu>
    </Popover>
  )
}
