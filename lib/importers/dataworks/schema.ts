// The settings of jobs and data sources. The console saves unused fields as "", and numbers as text.
import * as z from 'zod'
import { isNumeric } from '../../json/exact'
import { isObject, type Json } from '../../json/value'

const MOST_COLUMNS = 1500

const asText = (value: unknown) => (isNumeric(value as Json) || typeof value === 'boolean' ? String(value) : value)
const text = z.preprocess(asText, z.string())
const optionalText = text.optional()
const anyJson = z.custom<Json>().optional()
const whole = z.preprocess((value) => (/^\d+$/.test(String(value)) ? Number(value) : value), z.int().min(0)).optional()

function oneOf<const Name extends string>(...names: Name[]) {
  const spelled = (value: unknown) => names.find((name) => name.toLowerCase() === String(value).trim().toLowerCase())
  return z.preprocess((value) => spelled(value) ?? value, z.enum(names))
}

function settings<Shape extends z.ZodRawShape>(shape: Shape) {
  const isGiven = ([, field]: [string, Json]) => field !== '' && field !== null
  return z.preprocess(
    (value) => (isObject(value) ? Object.fromEntries(Object.entries(value).filter(isGiven)) : value),
    z.looseObject(shape),
  )
}

const accessKeys = {
  url: optionalText,
  defaultHeader: anyJson,
  authType: optionalText,
  securityProtocol: optionalText,
  authUsername: optionalText,
  username: optionalText,
  authPassword: optionalText,
  password: optionalText,
  authToken: optionalText,
  accessKey: optionalText,
  accessSecret: optionalText,
  envType: optionalText,
}

export const access = settings(accessKeys)

const column = z.preprocess(
  (value) => (typeof value === 'string' ? { name: value } : value),
  z
    .object({
      name: optionalText,
      value: optionalText,
      type: oneOf('long', 'int', 'string', 'double', 'float', 'boolean', 'bool', 'date').default('string'),
      format: optionalText,
    })
    .refine(({ name, value }) => name || value !== undefined, 'a column needs a "name"'),
)

const readerKeys = {
  ...accessKeys,
  datasource: optionalText,
  method: oneOf('get', 'post').default('get'),
  dataMode: oneOf('oneData', 'multiData').default('multiData'),
  responseType: oneOf('json').optional(),
  dataPath: optionalText,
  column: z.array(column).min(1).max(MOST_COLUMNS),
  customHeader: anyJson,
  parameters: anyJson,
  dirtyData: oneOf('dirty', 'null').default('dirty'),
  requestTimes: oneOf('single', 'multiple').default('single'),
  requestParam: optionalText,
  startIndex: optionalText,
  endIndex: optionalText,
  step: optionalText,
  socketTimeout: whole,
  encoding: optionalText,
}

export const READER_KEYS = Object.keys(readerKeys)
export const reader = settings(readerKeys)

const texts = z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(text).max(MOST_COLUMNS))

export const writer = settings({
  table: texts.optional(),
  connection: z.array(z.object({ table: texts.optional() })).optional(),
  column: z.array(z.preprocess((value) => (isObject(value) ? value.name : value), text)).default([]),
  partition: texts.default([]),
  truncate: oneOf('true', 'false').optional(),
  writeMode: optionalText,
  conflictMode: optionalText,
  primaryKey: texts.optional(),
  preSql: texts.default([]),
  postSql: texts.default([]),
})

export const setting = settings({
  errorLimit: settings({
    record: whole,
    percentage: optionalText,
    strategy: oneOf('ZeroTolerance', 'Tolerance', 'Ignore').optional(),
  }).optional(),
  speed: settings({ concurrent: whole, channel: whole }).optional(),
  timeZone: optionalText,
})

export type Access = z.output<typeof access>
export type Reader = z.output<typeof reader>
export type Writer = z.output<typeof writer>
export type Setting = z.output<typeof setting>
