import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { codeOf } from '../../system/files'
import { safePathOf, splitExtension } from './safe-name'

interface Listing {
  /** By folded name: a folder's own spelling, or null for anything else, links included. */
  entries: Map<string, string | null>
  /** The number that each wanted name has reached, so that many files of one name do not each count from 1. */
  numbers: Map<string, number>
}

/** Names that differ only in case or in how an accent is encoded are one name on some disks. */
const fold = (name: string) => name.toLowerCase().toUpperCase().normalize('NFC')
const numbered = (stem: string, number: number, extension = '') =>
  number === 1 ? stem + extension : `${stem}-${number}${extension}`

/** Gives out names that nothing below a folder has. It reads each folder once, and writes nothing. */
export class FreeNames {
  private readonly listings = new Map<string, Listing>()

  constructor(private readonly root: string) {}

  async claim(wanted: string): Promise<string> {
    const { folders, name } = safePathOf(wanted)
    let path = ''
    for (const folder of folders) path += `${claimFolder(await this.listingOf(path), folder)}/`
    const { entries, numbers } = await this.listingOf(path)
    const [stem, extension] = splitExtension(name)
    let number = numbers.get(fold(name)) ?? 1
    while (entries.has(fold(numbered(stem, number, extension)))) number++
    const free = numbered(stem, number, extension)
    numbers.set(fold(name), number)
    entries.set(fold(free), null)
    return path + free
  }

  private async listingOf(path: string): Promise<Listing> {
    const known = this.listings.get(path)
    if (known) return known
    const found = await readdir(join(this.root, path), { withFileTypes: true }).catch((error) =>
      codeOf(error) === 'ENOENT' ? [] : Promise.reject(error),
    )
    const entries = new Map(found.map((entry) => [fold(entry.name), entry.isDirectory() ? entry.name : null]))
    const listing = { entries, numbers: new Map() }
    this.listings.set(path, listing)
    return listing
  }
}

function claimFolder({ entries }: Listing, wanted: string): string {
  for (let number = 1; ; number++) {
    const name = numbered(wanted, number)
    const taken = entries.get(fold(name))
    if (taken === undefined) entries.set(fold(name), name)
    if (taken !== null) return taken ?? name
  }
}
