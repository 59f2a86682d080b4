import type { Layout, Row } from './shape/layout'

/** Where rows go: to the warehouse in a run, to memory in a preview. */
export interface Sink {
  layoutOf(table: string): Layout
  /** Resolves when the sink is ready for more. */
  write(layout: Layout, rows: Row[]): Promise<void>
  /** A sink that needs only a sample is asked before each further page of a call. */
  wantsMore?(table: string | undefined, pages: number): boolean
}
