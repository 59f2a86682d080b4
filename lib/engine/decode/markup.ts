// Reads text that a variable or a part of a response holds.
import { parseJson } from '../../json/parse'
import type { Json } from '../../json/value'
import { parsePath } from '../../model/syntax/path'
import { select } from '../select/select'

/** Some APIs put JSON or XML inside a string. A path into such a string reads that. */
export async function selectWithin(value: Json, path: string): Promise<Json | undefined> {
  if (typeof value !== 'string' || parsePath(path).steps?.length === 0) return select(value, path)
  if (!/^\s*</.test(value)) return select(/^\s*[[{]/.test(value) ? parseJson(value) : value, path)
  const [{ XmlDocument }, { parseXml }] = await Promise.all([import('./xml/document'), import('./xml/parser')])
  return new XmlDocument(parseXml(value)).select(path)
}

/** The text, or an attribute, of each element that a selector matches. */
export async function selectByCss(html: string, selector: string, attribute?: string): Promise<Json[]> {
  const page = new (await import('./html')).Page(html)
  return attribute === undefined ? page.values(selector) : page.read(selector, attribute)
}
