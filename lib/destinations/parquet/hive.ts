// Folder names as Hive writes them.
const ESCAPED = /[\p{Cc}"#%'*/:=?\\{[\]^]/gu
const NO_VALUE = '__HIVE_DEFAULT_PARTITION__'

const percent = (char: string) => `%${char.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`
const escaped = (text: string) => text.replace(ESCAPED, (char) => (char > '\x7f' ? char : percent(char)))

/** For a source or a table, whose name could be `..`. */
export function folderNameOf(name: string): string {
  return escaped(name).replace(/^\./, percent)
}

/** Empty text stands for null too, as in Hive. */
export function partitionFolderOf(column: string, value: string): string {
  // Readers take these words for null, unless a letter is escaped.
  const isReserved = value === NO_VALUE || value.toUpperCase() === 'NULL'
  const spelled = isReserved ? percent(value) + value.slice(1) : escaped(value)
  return `${folderNameOf(column)}=${spelled || NO_VALUE}`
}
