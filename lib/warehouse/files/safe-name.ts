const MOST_FOLDERS = 8
const LONGEST_FOLDER_BYTES = 80
// Disks take 255, and a number may have to be added.
const LONGEST_STEM_BYTES = 180

const UNSAFE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}\\/:*?"<>|]/gu
const WINDOWS_DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i
const EXTENSION = /(\.[a-z][a-z0-9]{1,6}\.(gz|zip|bz2|zst|xz)|\.[a-z0-9]{1,10})$/i

export function splitExtension(name: string): [stem: string, extension: string] {
  const at = name.search(EXTENSION)
  return at > 0 ? [name.slice(0, at), name.slice(at)] : [name, '']
}

/** The folders and the name of a file that stays below its root, is not hidden, and can be made on any system. */
export function safePathOf(wanted: string): { folders: string[]; name: string } {
  const parts = wanted.split('/').filter((part) => !/^\.{0,2}$/.test(part))
  const folders = parts.splice(0, Math.min(parts.length - 1, MOST_FOLDERS))
  const [stem, extension] = splitExtension(parts.join('_').trim() || 'response')
  return { folders: folders.map(safeFolderOf), name: safePart(stem, LONGEST_STEM_BYTES) + extension }
}

export function safeFolderOf(name: string): string {
  return safePart(name, LONGEST_FOLDER_BYTES)
}

function safePart(text: string, mostBytes: number): string {
  const clean = text.normalize('NFC').replace(UNSAFE, '_').trim()
  const { read } = new TextEncoder().encodeInto(clean, new Uint8Array(mostBytes))
  // Windows drops a dot or a space at the end, which would make two names one.
  const part = clean.slice(0, read).replace(/^\.|[. ]$/g, '_') || '_'
  return WINDOWS_DEVICE.test(part) ? `_${part}` : part
}
