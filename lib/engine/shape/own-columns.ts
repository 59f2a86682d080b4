// The columns that Inlet adds to a table.
export const INDEX = '_index'
export const DIGEST = '_digest'
export const VALID_FROM = '_valid_from'
export const VALID_TO = '_valid_to'

// These are staged with each row, to decide what becomes of it, and are not published.
export const RANK_NUMBER = '_rank_number'
export const RANK_TEXT = '_rank_text'
export const DELETED = '_deleted'
/** A 1 for each column whose field the record had, by the column's index. */
export const PRESENT = '_present'
/** Which window or page it came in. Records that are alike count as two only within one. */
export const ORIGIN = '_origin'
/** The number of the parent's staged row. */
export const OWNER = '_owner'
