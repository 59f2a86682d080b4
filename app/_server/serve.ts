// Every server action and API route goes through `serve`, so that what holds for all of them is written once.
import type { FileHandle } from 'node:fs/promises'
import type { Readable } from 'node:stream'
import { ReadableStream } from 'node:stream/web'
import { revalidatePath } from 'next/cache'
import type { z } from 'zod'
import type { Role } from '@/lib/access/roles'
import type { Result } from '@/lib/builder/result'
import { type ErrorCode, InletError, toProblem } from '@/lib/model/errors'
import { audited, nameOfAction } from './auditing'
import { authorise } from './caller'

export interface Rules {
  /** The lowest role that may do this. What is open to anyone must also be listed in the gate. */
  role?: Role | 'anyone'
  /** What the audit log calls it, or false if it changes nothing. */
  audit?: string | false
}

const READING = { role: 'viewer', audit: false } as const
export const REFUSALS: Partial<Record<ErrorCode, number>> = { signed_out: 401, forbidden: 403 }

/** `read` gives the input, and is called only for someone who is allowed. */
export async function serve<Input, Output>(
  { role, audit }: Required<Rules>,
  schema: z.ZodType<Input>,
  read: () => unknown,
  work: (input: Input) => Promise<Output>,
): Promise<Result<Output>> {
  try {
    const actor = role === 'anyone' ? undefined : await authorise(role)
    const { data, error } = schema.safeParse(await read())
    if (!error)
      return { ok: true, value: await (actor && audit ? audited(actor, audit, data, () => work(data)) : work(data)) }
    const [issue] = error.issues
    throw new InletError({
      code: 'usage',
      message: `The ${issue?.path.join('.') || 'request'} is not valid: ${issue?.message}.`,
    })
  } catch (error) {
    const problem = toProblem(error)
    if (problem.code === 'internal') console.error(error)
    return { ok: false, problem }
  }
}

/**
 * A server action. By default it needs an editor, and is audited under its exported name.
 * Unless `refresh` is false, its success renders the user's page again with fresh data.
 */
export function action<Input, Output>(
  schema: z.ZodType<Input>,
  work: (input: Input) => Promise<Output>,
  { refresh = true, role = 'editor', audit }: Rules & { refresh?: boolean } = {},
) {
  return async (input: Input): Promise<Result<Output>> => {
    const result = await serve({ role, audit: audit ?? (await nameOfAction()) }, schema, () => input, work)
    if (result.ok && refresh) revalidatePath('/', 'layout')
    return result
  }
}

/**
 * A route handler, for what is polled or slow: a browser's server actions wait for each other and cannot be aborted.
 * Its input is the JSON body together with the parameters in its path.
 * By default a GET is open to viewers, and any other method needs an editor and is audited.
 */
export function route<Input, Output>(
  schema: z.ZodType<Input>,
  work: (input: Input, signal: AbortSignal) => Promise<Output>,
  rules: Rules = {},
) {
  return async (request: Request, { params }: { params: Promise<object> }): Promise<Response> => {
    const usual = ['GET', 'HEAD'].includes(request.method)
      ? READING
      : ({ role: 'editor', audit: `${request.method} ${new URL(request.url).pathname}` } as const)
    const read = async () => ({ ...(await request.json().catch(() => ({}))), ...(await params) })
    const result = await serve({ ...usual, ...rules }, schema, read, (input) =>
      work(input, request.signal).catch((error) => {
        // The browser has stopped waiting, which is no fault to log.
        throw request.signal.aborted ? new InletError({ code: 'cancelled', message: 'Cancelled.' }) : error
      }),
    )
    const status = result.ok ? 200 : REFUSALS[result.problem.code]
    return Response.json(result, { status, headers: { 'cache-control': 'no-store' } })
  }
}

/** A route that streams a file. Whatever the file holds, a browser saves it and never shows or runs it. */
export function download<Input>(
  schema: z.ZodType<Input>,
  work: (
    input: Input,
    signal: AbortSignal,
  ) => Promise<({ name: string } & ({ handle: FileHandle } | { stream: Readable })) | undefined>,
) {
  return async (request: Request, { params }: { params: Promise<object> }): Promise<Response> => {
    const query = Object.fromEntries(new URL(request.url).searchParams)
    const read = async () => ({ ...query, ...(await params) })
    const result = await serve(READING, schema, read, (input) => work(input, request.signal))
    if (!result.ok) return new Response(result.problem.message, { status: result.problem.code === 'usage' ? 404 : 500 })
    if (!result.value) return new Response('This file is not in the data folder.', { status: 404 })
    const file = result.value
    const encoded = encodeURIComponent(file.name).replace(/['()*]/g, (char) => `%${char.charCodeAt(0).toString(16)}`)
    const headers = {
      'content-type': 'application/octet-stream',
      ...('handle' in file && { 'content-length': String((await file.handle.stat()).size) }),
      'content-disposition': `attachment; filename*=UTF-8''${encoded}`,
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    }
    const stream = 'handle' in file ? file.handle.createReadStream() : file.stream
    if (request.method !== 'HEAD' && !request.signal.aborted)
      return new Response(ReadableStream.from(stream) as globalThis.ReadableStream, { headers })
    // No one would read the stream, and so close the file.
    stream.destroy()
    return new Response(null, { headers })
  }
}
