'use client'
import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import type { Theme } from './theme'
import { ThemeContext } from './theme-toggle'

// Inlet may run on this very machine, so being offline is no reason to hold a request back.
const defaultOptions = {
  queries: { retry: false, networkMode: 'always' },
  mutations: { networkMode: 'always' },
} as const

export function Providers({ theme, children }: { theme: Theme; children: ReactNode }) {
  const [client] = useState(() => new QueryClient({ defaultOptions }))
  const themeState = useState(theme)
  return (
    <QueryClientProvider client={client}>
      <ThemeContext value={themeState}>{children}</ThemeContext>
    </QueryClientProvider>
  )
}
