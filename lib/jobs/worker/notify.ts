import { exchange } from '../../engine/calls/exchange'
import { Connections } from '../../engine/connections'
import { Context } from '../../engine/context'
import { draftRequest } from '../../engine/http/draft'
import { InletError, toProblem } from '../../model/errors'
import { source as sourceSchema } from '../../model/schema/source'
import { syncOf } from '../../model/source-file'
import { getPrisma } from '../../store/client'
import type { Notice } from '../../store/follow-up'
import { getRun, type Run } from '../../store/runs'
import { prepare } from '../prepare'

/** Calls the webhook, and notes on the run how that went. */
export async function notify(notice: Notice, leaving: AbortSignal): Promise<void> {
  const run = await getRun(notice.runId)
  if (!run) return
  const notified = await send(run, notice, leaving).then(
    () => 'sent',
    // The job is tried again by the next worker.
    (error) => (leaving.aborted ? Promise.reject(error) : toProblem(error).message.replaceAll('\0', '')),
  )
  if (notified !== 'sent') console.error(`The webhook of ${run.sourceName} › ${run.sync} was not called: ${notified}`)
  await (await getPrisma()).run.updateMany({ where: { id: run.id }, data: { notified } })
}

async function send(run: Run, notice: Notice, signal: AbortSignal): Promise<void> {
  const { file, inputs } = await prepare(run.sourceId, { environment: run.environment })
  const sync = syncOf(file, run.sync)
  const template = sync.notify ?? file.source.notify
  if (!template) throw new InletError({ code: 'usage', message: 'The sync no longer has a webhook.' })
  const place = file.locate(...(sync.notify ? ['syncs', run.sync] : []), 'notify')
  // A source of its own, so that none of the API's credentials, headers or certificates go with it.
  const source = sourceSchema.parse({ name: file.source.name, url: template })
  const params = { ...file.source.params, ...sync.params }
  const hook = { source: { ...source, params }, locate: () => place }
  const context = new Context(hook, { connection: undefined }, { ...inputs, signal })
  await context.guard(async () => {
    const connection = await new Connections(context).get(undefined)
    const call = { method: 'POST' as const, path: '', json: '{{ payload }}' }
    const scope = { ...context.scope, payload: context.masker.maskAll(payloadOf(run, notice)) }
    const policy = { rules: {}, repeatable: true, endStatuses: [], needsBody: false, loadsRecords: false }
    const signals = { sending: context.signal, waiting: context.signal }
    await exchange(connection, (base) => draftRequest(call, base.headers, scope, hook.locate), policy, scope, signals)
  })
}

/** `text` is what Slack and its like show. */
function payloadOf({ id, sourceName, sync, version, date, finishedAt, problem }: Run, { event, failures }: Notice) {
  const outcome = problem ? `failed: ${problem.message}` : 'has recovered.'
  // To Slack, text from an API in angle brackets would be a link or a call to everyone.
  const text = `${sourceName} › ${sync} ${outcome}`.replaceAll('<', '‹').replaceAll('>', '›')
  const error = problem && { code: problem.code, message: problem.message, fix: problem.fix ?? null }
  return {
    event,
    text,
    source: sourceName,
    sync,
    run: id,
    version,
    date,
    finishedAt: finishedAt?.toISOString() ?? null,
    failures,
    error,
  }
}
