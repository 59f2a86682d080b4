// From the text of the files to their checked sources and syncs.

import { isObject } from '../../json/value'
import type { KeyPath, Problem } from '../../model/errors'
import { checkAgainst } from '../../model/explain-issues'
import { readYaml } from '../../model/read-yaml'
import { type Locate, within } from '../../model/source-file'
import type { Finding, InputFile } from '../importer'
import { freeName, nameOfFile } from '../names'
import { plainLines } from '../text'
import { type Api, document, type Sync } from './schema/documents'

export interface Written<Config> {
  name: string
  config: Config
  at: Locate
}

export interface Documents {
  apis: Written<Api>[]
  syncs: Written<Sync>[]
  findings: Finding[]
}

// To YAML, a bare `>` starts a block of text and `>=` is an error.
const BARE_OPERATOR = /(?<=(?:^[ \t-]*|[{,] ?)op:[ \t]+)([<>]=?|=)(?=[ \t]*(?:$|[#,}]))/gm
const MISSPELLED: Record<string, [key: string, meant: string]> = {
  'appliation/json': ['requestMimeType', 'application/json'],
  'magritte-incrementing-date-param-call': ['type', 'magritte-increasing-date-param-call'],
}
// What these hold is the user's own data, in which a null or a key named `type` means nothing to us.
const DATA_KEYS = new Set(['body', 'literalValue', 'assign', 'parameters', 'formBody', 'headers'])

export function readDocuments(files: InputFile[]): Documents {
  const found: Documents = { apis: [], syncs: [], findings: [] }
  for (const file of files) {
    let linesBefore = 0
    const text = plainLines(file.text)
    for (const part of text.split(/^(?=---(?:\s|$))/m)) {
      readDocument(part.replace(BARE_OPERATOR, "'$1'"), file.name, linesBefore, found)
      linesBefore += part.split('\n').length - 1
    }
  }
  return found
}

function readDocument(text: string, file: string, linesBefore: number, found: Documents): void {
  const { apis, syncs, findings } = found
  const yaml = readYaml(text, file)
  const at: Locate = (...path) => ({ file, path, line: yaml.locate(...path).line + linesBefore })
  const refuse = (problems: Problem[], offset: number) => {
    for (const { message, fix, place = at() } of problems)
      findings.push({ kind: 'error', message, fix, place: { ...place, line: place.line + offset } })
  }
  refuse(yaml.problems, linesBefore)
  if (yaml.value == null) return

  const warn = (path: KeyPath, message: string) => findings.push({ kind: 'warning', message, place: at(...path) })
  const { data, problems } = checkAgainst(document, tidy(yaml.value, [], warn), at)
  refuse(problems, 0)
  if (!data) return
  if (data.type === 'rest-source-adapter2') {
    const name = freeName(nameOfFile(file), (name) => syncs.some((sync) => sync.name === name))
    syncs.push({ name, config: data, at })
  } else if (data.type === 'magritte-rest-v2') {
    for (const [name, config] of Object.entries(data.sourceMap))
      apis.push({ name, config, at: within(at, 'sourceMap', name) })
  } else {
    warn([], 'This source stands outside a "sourceMap". It is named after its file.')
    apis.push({ name: nameOfFile(file), config: data, at })
  }
}

/** Drops the settings that are left empty, and mends the slips that the format's own manual has. */
function tidy(value: unknown, path: KeyPath, warn: (path: KeyPath, message: string) => void): unknown {
  if (Array.isArray(value)) return value.map((item, index) => tidy(item, [...path, index], warn))
  if (!isObject(value)) return value
  const isSetting = 'type' in value
  const entries = Object.entries(value).flatMap(([written, field]) => {
    const key = isSetting ? written.replace(/^optional<(\w+)>$/, '$1') : written
    if (isSetting && DATA_KEYS.has(key)) return field === null ? [] : [[key, field]]
    if (isSetting && field === null) return []
    const [where, meant] = (typeof field === 'string' && Object.hasOwn(MISSPELLED, field) && MISSPELLED[field]) || []
    if (where !== key) return [[key, tidy(field, [...path, written], warn)]]
    warn([...path, key], `"${field}" is read as "${meant}".`)
    return [[key, meant]]
  })
  return Object.fromEntries(entries)
}
