export const THEME_COOKIE = 'inlet-theme'
export type Theme = 'system' | 'light' | 'dark'

export const toTheme = (text: string | undefined): Theme => (text === 'light' || text === 'dark' ? text : 'system')
