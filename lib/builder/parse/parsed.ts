import type { FirstResponse } from '../../engine/replay/show-take'
import type { Readable } from '../matches'
import type { Root } from '../tree'

export type ResponseText = Pick<FirstResponse, 'text' | 'format' | 'truncated' | 'csv'>

/** A response as a tree to click in, and as a document to try paths on. */
export interface Parsed {
  root: Root
  readable: Readable
}
