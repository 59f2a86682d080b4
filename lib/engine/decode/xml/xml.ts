import { limits, tooLarge } from '../limits'
import type { Reader } from '../reader'
import { pickFrom, XmlDocument } from './document'
import { parseXml } from './parser'
import { checkReach, streamXml } from './stream'

export const xml: Reader = {
  untyped: true,
  parse(source, reading) {
    if (source.body.size > limits.wholeXml) {
      const fix =
        'Larger XML is read in batches if "records" is a path of names, such as /feed/order, and no other path or expression reads the records as a whole.'
      throw tooLarge('The XML has to be read in one piece, and', limits.wholeXml, fix)
    }
    return new XmlDocument(parseXml(source.text), reading)
  },
  stream: streamXml,
  pick(record, path, original) {
    checkReach(original, path)
    return pickFrom(record, path, original)
  },
}
