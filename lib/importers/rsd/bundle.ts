import { isObject } from '../../json/value'
import type { InputFile } from '../importer'
import { refusal, tooMuch } from './refusals'
import { isJson } from './signs'

const MOST_MEGABYTES = 10
const MOST_SCRIPTS = 1000
const MOST_DEPTH = 64

/** Each script of the files. Those in a Matillion export are named `EXPORT#FILE`, and count their own lines. */
export function scriptsIn(files: InputFile[]): InputFile[] {
  const place = { file: files[0]?.name ?? '', line: 1, path: [] }
  if (files.reduce((sum, { text }) => sum + text.length, 0) > MOST_MEGABYTES * 2 ** 20)
    throw tooMuch(`The files hold more than ${MOST_MEGABYTES} MB`, place)
  const scripts = files.flatMap((file) => (isJson(file.text) ? unpack(file) : file))
  if (scripts.length > MOST_SCRIPTS) throw tooMuch(`There are more than ${MOST_SCRIPTS} scripts`, place)
  return scripts
}

/** The keys of an export differ between versions, so every string is looked at. */
function unpack({ name, text }: InputFile): InputFile[] {
  const place = { file: name, line: 1, path: [] }
  const scripts: InputFile[] = []
  function walk(value: unknown, label: string | undefined, depth: number): void {
    if (depth > MOST_DEPTH) throw tooMuch(`The JSON is nested more than ${MOST_DEPTH} deep`, place)
    if (typeof value === 'string' && /<(?:api|rsb):\w/i.test(value))
      scripts.push({ name: `${name}#${label ?? scripts.length + 1}`, text: value })
    if (!isObject(value) && !Array.isArray(value)) return
    const entries = Object.entries(value)
    const named = entries.map(([, field]) => field).find(isFileName)
    for (const [key, field] of entries) walk(field, isFileName(key) ? key : named, depth + 1)
  }
  walk(parse(), undefined, 0)
  return scripts

  function parse(): unknown {
    try {
      return JSON.parse(text.trim())
    } catch {
      throw refusal(place, 'This is neither an RSD file nor valid JSON.', 'Export the profile again.')
    }
  }
}

const isFileName = (value: unknown): value is string =>
  typeof value === 'string' && /^[^<\n]{1,200}\.rs[db]$/i.test(value)
