'use client'
import { LogOut, Settings } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { Button, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components'
import { Badge } from '@/components/ui/badge'
import { fetchResult } from '@/lib/builder/result'
import { useActor } from './actor'

const ITEM = 'flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 outline-none data-focused:chosen-item'

async function signOut() {
  const result = await fetchResult('/api/auth/sign-out', { method: 'POST' })
  if (!result.ok && result.problem.code !== 'signed_out')
    return alert(`You are still signed in. ${result.problem.message}`)
  // Unsaved drafts are not left for the next person.
  sessionStorage.clear()
  location.assign('/sign-in')
}

export function UserMenu() {
  const actor = useActor()
  const router = useRouter()
  if (!actor) return null
  return (
    <MenuTrigger>
      {actor.role === 'viewer' && <Badge>Read-only</Badge>}
      <Button
        aria-label="Your account"
        className="grid size-7 cursor-pointer place-items-center rounded-full bg-accent-wash text-xs font-semibold text-accent uppercase"
      >
        {[...actor.name][0]}
      </Button>
      <Popover placement="bottom end" offset={6} className="w-60 rounded-lg border bg-raised shadow-overlay">
        <div className="border-b px-3 py-2.5">
          <p className="flex items-center justify-between gap-2 font-medium">
            <span className="truncate">{actor.name}</span>
            <Badge>{actor.role}</Badge>
          </p>
          <p className="truncate text-xs text-faint">{actor.email}</p>
        </div>
        <Menu className="p-1 outline-none">
          <MenuItem textValue="Settings" className={ITEM} onAction={() => router.push('/settings')}>
            <Settings className="text-faint" />
            Settings
          </MenuItem>
          <MenuItem textValue="Sign out" className={ITEM} onAction={signOut}>
            <LogOut className="text-faint" />
            Sign out
          </MenuItem>
        </Menu>
      </Popover>
    </MenuTrigger>
  )
}
