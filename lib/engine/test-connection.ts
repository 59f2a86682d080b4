import type { ConnectionName } from '../model/connections'
import { toProblem } from '../model/errors'
import { type SourceFile, within } from '../model/source-file'
import { RequestPlan } from './calls/request-plan'
import { Connections } from './connections'
import { Context, type Inputs } from './context'
import { NetworkFault } from './http/network-fault'
import type { Step } from './http/trace'
import { createPaginator } from './paginate/registry'
import type { ConnectionReport, Stage } from './reports'
import { type TestCall, testCallOf } from './test-call'

const ORDER: Stage['name'][] = ['dns', 'connect', 'tls', 'auth', 'response']
// The root of an API often has nothing to get.
const NOTHING_AT_ROOT = [404, 405]

/** What a test has learnt so far. Times are by `performance.now()`. */
interface Findings {
  steps: Step[]
  insecure: boolean
  signingIn?: number
  asking?: number
  /** What can be said of the credentials. */
  auth?: string
  response?: string
}

/** Makes one real request, and reports how each stage of it went. */
export async function testConnection(
  file: SourceFile,
  inputs: Inputs,
  name?: ConnectionName,
): Promise<ConnectionReport> {
  const test = testCallOf(file.source, name)
  const context = new Context(file, test.part, inputs, true)
  const findings: Findings = { steps: [], insecure: false }
  context.trace = findings.steps
  return context.guard(async () => {
    try {
      await probe(context, name, test, findings)
      return { ok: true, insecure: findings.insecure, stages: stagesOf(findings) }
    } catch (error) {
      context.signal.throwIfAborted()
      const stages = stagesOf(findings, blame(error, findings))
      return { ok: false, insecure: findings.insecure, stages, problem: toProblem(error) }
    }
  })
}

async function probe(
  context: Context,
  name: ConnectionName,
  { call, path }: TestCall,
  findings: Findings,
): Promise<void> {
  const connection = await new Connections(context).get(name)
  const { network, config } = connection.parts
  findings.insecure = network.isInsecure
  findings.signingIn = performance.now()
  const { session } = await connection.prepare()
  if (session) findings.auth = `Signed in by ${config.auth?.type}`

  findings.asking = performance.now()
  const scope = { ...context.scope, vars: {} }
  const plan = new RequestPlan(call ?? { ignore: NOTHING_AT_ROOT }, connection, within(context.file.locate, ...path))
  const { status } = await plan.send(scope, (await createPaginator(call?.paginate, scope)).first, context.signal, false)
  if (!call && NOTHING_AT_ROOT.includes(status)) {
    findings.response = `Status ${status}, which proves only that the host is reachable. To check the credentials too, set "test".`
  } else
    findings.auth ??= config.auth ? `Sent ${config.auth.type} credentials, which were not refused` : 'No "auth" is set'
}

function blame(error: unknown, { steps, signingIn, asking }: Findings): Stage['name'] | undefined {
  if (error instanceof NetworkFault) {
    const stage = error.stage ?? steps.findLast(({ detail }) => !detail)?.name
    if (stage !== 'response') return stage
  }
  const { code } = toProblem(error)
  if (code === 'auth' || (signingIn && !asking && steps.length > 0)) return 'auth'
  return asking && steps.some(({ started }) => started >= asking) ? 'response' : undefined
}

function stagesOf(findings: Findings, failed?: Stage['name']): Stage[] {
  const { steps, signingIn = 0, asking } = findings
  const now = performance.now()
  const lengthOf = ({ started, ended = now }: Step) => ended - started
  // Signing in and redirects may reach other origins. One of those is shown only if it could not be reached.
  const isUnreached = failed !== undefined && ORDER.indexOf(failed) < ORDER.indexOf('auth')
  const asked = steps.find(({ started }) => asking && started >= asking)
  const origin = (isUnreached || !asked ? steps.at(-1) : asked)?.origin
  const dialling = (from: number, to: number) =>
    steps
      .filter((step) => step.origin === origin && step.name !== 'response' && step.started >= from && step.started < to)
      .reduce((sum, step) => sum + lengthOf(step), 0)
  const lastStatus = steps.findLast(({ name }) => name === 'response')?.detail

  const measure = (name: Stage['name']): [number, string | undefined] => {
    if (name === 'auth') return [signingIn && (asking ?? now) - signingIn - dialling(0, asking ?? now), findings.auth]
    if (name === 'response') return [asking ? now - asking - dialling(asking, now) : 0, findings.response ?? lastStatus]
    const step = steps.findLast((each) => each.origin === origin && each.name === name)
    return [step ? lengthOf(step) : 0, step?.detail]
  }
  const failure = (name: Stage['name']) => {
    if (name === 'auth' || name === 'response') return lastStatus ?? 'No response'
    return origin
      ? `Failed for ${new URL(origin).host}${asking ? '' : ', while signing in'}`
      : 'A setting cannot be used'
  }
  return ORDER.slice(0, failed ? ORDER.indexOf(failed) + 1 : undefined).flatMap((name) => {
    const [length, found] = measure(name)
    const ok = name !== failed
    const detail = ok ? found : failure(name)
    return detail ? { name, ok, milliseconds: Math.round(length), detail } : []
  })
}
