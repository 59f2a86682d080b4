const BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----((?:(?!-----).)*)-----END \1-----/gs
const HEADER = /(?:Proc-Type|DEK-Info): *\S+/g

/** The blocks whose label ends in `kind`, laid out afresh: pasting turns line breaks into CRLF, spaces or `\n`. */
export function pemBlocks(text: string, kind: 'CERTIFICATE' | 'PRIVATE KEY'): string[] {
  return [...text.replace(/\\+[rn]/g, '\n').matchAll(BLOCK)].flatMap(([, label = '', body = '']) => {
    if (!label.endsWith(kind)) return []
    const headers = body.match(HEADER)
    const lines =
      body
        .replace(HEADER, '')
        .replace(/\s/g, '')
        .match(/.{1,64}/g) ?? []
    return [
      `-----BEGIN ${label}-----`,
      ...(headers ? [...headers, ''] : []),
      ...lines,
      `-----END ${label}-----\n`,
    ].join('\n')
  })
}
