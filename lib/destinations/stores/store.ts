/** One source's folder, on a disk or in a bucket. Keys are paths below it, with `/` between their parts. */
export interface Store {
  readonly location: string
  /** A reader sees the old file or the whole new one. */
  put(key: string, chunks: AsyncIterable<Uint8Array>): Promise<void>
  /** Does nothing if there is no such file. */
  remove(key: string): Promise<void>
  /** The key of every file below a folder, at any depth. */
  list(folder: string): Promise<string[]>
}
