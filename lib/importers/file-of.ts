import { InletError } from '../model/errors'
import type { InputFile } from './importer'

export function fileOf(name: string, bytes: ArrayBuffer | Uint8Array): InputFile {
  try {
    return { name, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) }
  } catch {
    const fix = 'Save it with the encoding UTF-8, or unpack it if it is an archive.'
    throw new InletError({ code: 'invalid_source', message: `${name} is not UTF-8 text.`, fix })
  }
}
