import type { Json } from '../json/value'

/** What all runs, previews and workers share, whichever process they are in. */
export interface Commons {
  /** Whether `query` is kept from Inlet's own tables, as it must be for a source that was written in the web app. */
  sandboxed?: boolean
  /** Runs `work` while no one else holds this entry. What it saves is stored at once, encrypted. */
  withToken<T>(
    id: string,
    work: (stored: string | undefined, save: (text: string) => Promise<void>) => Promise<T>,
  ): Promise<T>
  /** Takes one of the slots of a rate limit and gives 0, or gives the milliseconds until one is free. */
  takeSlot(id: string, slots: number, spanMs: number): Promise<number>
  /** The first rows of a read-only query on the destination, with exact numbers. Bare names are sought in `schema` first. */
  query(sql: string, values: (string | null)[], limit: number, schema?: string): Promise<Json[]>
}
