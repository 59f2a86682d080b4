import { headers } from 'next/headers'
import { z } from 'zod'
import { currentCaller } from '@/app/_server/caller'
import { route } from '@/app/_server/serve'
import { signOut } from '@/lib/access/sessions'

export const POST = route(
  z.object({}),
  async () => (await currentCaller()).setCookies(await signOut((await headers()).get('cookie') ?? '')),
  { role: 'viewer', audit: false },
)
