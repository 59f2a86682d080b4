// An endpoint of the HTTP API is one description, which both serves it and documents it.
import type { z } from 'zod'
import { attempt } from '@/lib/builder/result'
import { fileOf } from '@/lib/importers/file-of'
import type { InputFile } from '@/lib/importers/importer'
import { parseJson } from '@/lib/json/parse'
import { isObject } from '@/lib/json/value'
import { type ErrorCode, InletError } from '@/lib/model/errors'
import { REFUSALS, serve } from '../serve'

export interface Description<Input = unknown, Output extends z.ZodType = z.ZodType> {
  method: 'GET' | 'POST' | 'PUT'
  /** With its parameters in braces. */
  path: string
  /** Also its name in the audit log. */
  summary: string
  /** What is not in the path is a GET's query, and otherwise a JSON body. A key `files` takes the whole body. */
  input: z.ZodType<Input> & { shape: object }
  /** The answer is passed through it, so nothing else can leave. */
  output: Output
  /** The media type of an answer that is text. */
  text?: string
  status?: 200 | 202
}

export const roleOf = ({ method }: Description) => (method === 'GET' ? 'viewer' : 'editor')

const LARGEST_BODY = 5_000_000
const STATUSES: Partial<Record<ErrorCode, number>> = {
  ...REFUSALS,
  not_found: 404,
  busy: 409,
  limit: 413,
  database: 503,
  internal: 500,
}

async function readBody({ body }: Request): Promise<Buffer<ArrayBuffer>> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length
    if (size <= LARGEST_BODY) chunks.push(chunk)
    else throw new InletError({ code: 'limit', message: 'The body is larger than 5 MB.' })
  }
  return Buffer.concat(chunks)
}

/** The body is one file, or a multipart form of several. */
async function filesIn(body: Buffer<ArrayBuffer>, { headers }: Request): Promise<InputFile[]> {
  if (!/^multipart\/form-data/i.test(headers.get('content-type') ?? '')) return [fileOf('source.yaml', body)]
  const form = await new Response(body, { headers }).formData().catch(() => {
    throw new InletError({ code: 'usage', message: 'The multipart body cannot be read.' })
  })
  return Promise.all(
    [...form].map(async ([name, part]) =>
      typeof part === 'string' ? { name, text: part } : fileOf(part.name, await part.arrayBuffer()),
    ),
  )
}

/** Whatever the Content-Type, since curl's default one is seldom meant. */
function objectIn(text: string): object {
  const body = attempt(() => (text.trim() ? parseJson(text) : {}))
  if (body.ok && isObject(body.value)) return body.value
  throw new InletError({ code: 'usage', message: 'The body is not a JSON object.' })
}

export function endpoint<Input, Output extends z.ZodType>(
  description: Description<Input, Output>,
  work: (input: Input) => Promise<z.input<Output>>,
) {
  const { method, summary, input, output, text, status } = description
  async function handle(request: Request, { params }: { params: Promise<object> }): Promise<Response> {
    async function read() {
      const sent = await readBody(request)
      const query = Object.fromEntries(new URL(request.url).searchParams)
      return {
        ...query,
        ...('files' in input.shape
          ? { files: await filesIn(sent, request) }
          : objectIn(new TextDecoder().decode(sent))),
        ...(await params),
      }
    }
    const rules = { role: roleOf(description), audit: method !== 'GET' && summary } as const
    const result = await serve(rules, input, read, async (input) => output.parse(await work(input)))
    const headers = { 'cache-control': 'no-store' }
    if (!result.ok) return Response.json(result, { status: STATUSES[result.problem.code] ?? 400, headers })
    if (text)
      return new Response(String(result.value), { headers: { ...headers, 'content-type': `${text}; charset=utf-8` } })
    return Response.json(result.value, { status, headers })
  }
  return Object.assign(handle, { description })
}
