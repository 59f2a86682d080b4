const SCRIPT = /^[ \t\ufeff]*(?:<[?!][^\n]{0,500}?>[ \t\ufeff]*)?<(?:api|rsb):\w/im
const IN_JSON = /(?:<|\\u003c)(?:api|rsb):script\b/i

export const isJson = (text: string) => /^\s*[[{]/.test(text)

/** A script, or a Matillion export with scripts in it. */
export const holdsScript = (text: string) => /(?:api|rsb):/i.test(text) && (isJson(text) ? IN_JSON : SCRIPT).test(text)
