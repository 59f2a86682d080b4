import type { Metadata } from 'next'
import { cookies } from 'next/headers'
import type { ReactNode } from 'react'
import { currentActor } from '@/app/_server/caller'
import { ActorProvider } from '@/components/access/actor'
import { Providers } from '@/components/shell/providers'
import { THEME_COOKIE, toTheme } from '@/components/shell/theme'
import './globals.css'

export const metadata: Metadata = {
  title: { default: 'Inlet', template: '%s · Inlet' },
  description: 'Turns any REST API into Postgres tables',
}

export default async function RootLayout({ children }: { children: ReactNode }) {
  // The theme comes with the HTML, so the other one never flashes.
  const theme = toTheme((await cookies()).get(THEME_COOKIE)?.value)
  return (
    <html lang="en" data-theme={theme}>
      <body className="flex h-dvh flex-col">
        <ActorProvider actor={await currentActor()}>
          <Providers theme={theme}>{children}</Providers>
        </ActorProvider>
      </body>
    </html>
  )
}
