import { InletError } from '../model/errors'

export function readPublicUrl(): URL | undefined {
  const text = process.env.INLET_PUBLIC_URL?.trim()
  if (!text) return undefined
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text)
  throw new InletError({
    code: 'usage',
    message: 'INLET_PUBLIC_URL is not an http or https URL.',
    fix: 'Write it as it appears in the browser, such as https://inlet.example.com.',
  })
}
