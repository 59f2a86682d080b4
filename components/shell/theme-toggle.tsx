'use client'
import { Monitor, Moon, Sun } from 'lucide-react'
import { createContext, use } from 'react'
import { Segmented } from '@/components/ui/segmented'
import { THEME_COOKIE, type Theme } from './theme'

export const ThemeContext = createContext<[Theme, (theme: Theme) => void]>(['system', () => {}])

const YEAR_IN_SECONDS = 365 * 24 * 60 * 60
const THEMES = [
  { id: 'system', label: 'System', icon: <Monitor /> },
  { id: 'light', label: 'Light', icon: <Sun /> },
  { id: 'dark', label: 'Dark', icon: <Moon /> },
] as const

export function ThemeToggle() {
  const [theme, setTheme] = use(ThemeContext)
  function choose(next: Theme) {
    setTheme(next)
    document.documentElement.dataset.theme = next
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
    document.cookie = `${THEME_COOKIE}=${next}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`
  }
  return <Segmented label="Theme" hideLabel options={THEMES} value={theme} onChange={choose} />
}
