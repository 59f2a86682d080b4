'use client'
import { useRef } from 'react'
import { Header, Menu, MenuItem, MenuSection, Popover, Text } from 'react-aria-components'
import type { Point } from '@/components/data/json-tree'
import type { Role } from '@/lib/builder/roles'

interface RoleMenuProps {
  name: string
  roles: Role[]
  at: Point
  onChoose(role: Role): void
  onClose(): void
}

/** What a node can be made into, with what suits it on top. */
export function RoleMenu({ name, roles, at, onChoose, onClose }: RoleMenuProps) {
  const anchor = useRef<HTMLSpanElement>(null)
  const groups = [roles.filter(({ fits }) => fits), roles.filter(({ fits }) => !fits)].filter(
    (group) => group.length > 0,
  )
  return (
    <>
      <span ref={anchor} className="fixed" style={{ left: at.x, top: at.y }} />
      <Popover
        isOpen
        aria-label={`Use ${name} as`}
        triggerRef={anchor}
        onOpenChange={onClose}
        placement="bottom start"
        offset={4}
        className="flex w-76 flex-col rounded-lg border bg-raised shadow-overlay"
      >
        <Menu
          autoFocus="first"
          aria-label={`Use ${name} as`}
          onClose={onClose}
          className="overflow-y-auto outline-none"
        >
          {groups.map((group, index) => (
            <MenuSection key={group[0]?.id} className="p-1 not-first:border-t">
              <Header className="truncate px-2 py-1 text-2xs font-medium text-faint">
                {index === 0 ? `Use ${name} as` : 'Or as'}
              </Header>
              {group.map((role) => (
                <MenuItem
                  key={role.id}
                  id={role.id}
                  textValue={role.label}
                  onAction={() => onChoose(role)}
                  className="flex cursor-pointer flex-col rounded-md px-2 py-1 outline-none data-focused:chosen-item"
                >
                  <Text slot="label" className={role.fits ? 'font-medium' : ''}>
                    {role.label}
                  </Text>
                  <Text slot="description" className="truncate text-xs text-faint">
                    {role.hint}
                  </Text>
                </MenuItem>
              ))}
            </MenuSection>
          ))}
        </Menu>
      </Popover>
    </>
  )
}
