export const MAX_SECRET_LENGTH = 500_000
/** Where an OAuth 2 server sends the browser back to. */
export const CALLBACK_PATH = '/oauth/callback'

/** The names of the secrets that some text uses. */
export const secretsIn = (text: string): string[] => [...new Set(text.match(/(?<=\{\{[^{}]{0,200}\bsecrets\.)\w+/g))]
