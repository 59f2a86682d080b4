export const secretTemplate = (name: string) => `{{ secrets.${name} }}`

/** The names of the secrets that some text uses. */
export const secretsIn = (text: string): string[] => [...new Set(text.match(/(?<=\{\{[^{}]{0,200}\bsecrets\.)\w+/g))]
