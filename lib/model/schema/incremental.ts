import * as z from 'zod'
import { dateFormat, period } from './for-each'
import { path, statuses, template, timezone } from './values'

export const incremental = z
  .strictObject({
    field: path.optional().describe('The field that grows when a record changes. Its highest value is saved.'),
    token: path.optional().describe('For a delta API: where the response has the value for the next run.'),
    initial: template.optional().describe('{{ since }} of the first run, sent as written.'),
    lookback: z
      .union([z.number().min(0), period])
      .optional()
      .describe('Start this much before the saved position, to catch late changes.'),
    format: dateFormat
      .optional()
      .describe('How the field is written: a Java pattern, epoch or epochMillis. Default: ISO 8601.'),
    sinceFormat: dateFormat.optional().describe('How {{ since }} and the window are written. Default: as the field.'),
    timezone: timezone.optional().describe('The zone of times that have no offset. Default: UTC.'),
    window: period
      .optional()
      .describe('Ask for one span of this length at a time, as {{ window.start }} and {{ window.end }}.'),
    until: template.optional().describe('The last instant that the windows cover. Default: the start of the run.'),
    resetOn: statuses
      .optional()
      .describe('Statuses that mean the saved position is too old, so that all is loaded again.'),
  })
  .superRefine((config, context) => {
    const refuse = (message: string) => context.addIssue({ code: 'custom', message })
    if ((config.field ?? config.token ?? config.window) === undefined)
      refuse('give "field", or "token" for a delta API')
    if (config.token !== undefined && (config.field ?? config.window ?? config.lookback) !== undefined)
      refuse('a "token" takes no "field", "window" or "lookback"')
    if (config.until !== undefined && (config.window === undefined || config.field === undefined))
      refuse('"until" goes with "window" and "field"')
    if (config.window !== undefined && config.initial === undefined)
      refuse('a "window" needs "initial", where the first one starts')
  })

export type IncrementalConfig = z.output<typeof incremental>
