// Apart from names.ts, which needs Node, so that the browser can name a column too.

/** `status.modifiedAt` is `status_modified_at`. Letters of any script are kept. */
export function columnNameOf(keys: string[]): string {
  const words = keys
    // GitHub counts reactions under `+1` and `-1`.
    .map((key) => key.replace(/^[+-](?=\d)/, (sign) => (sign === '+' ? 'plus_' : 'minus_')))
    .join('_')
    .normalize('NFC')
    .replace(/(\p{Lu}{2})s(?!\p{Ll})/gu, '$1S')
    .replace(/([\p{Ll}\p{N}])(\p{Lu})/gu, '$1_$2')
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, '$1_$2')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
  // Underscores at the start mark Inlet's own columns, but `_id` is too well known to respell.
  return keys.length === 1 && keys[0] === '_id' ? '_id' : (words?.join('_') ?? 'field')
}
