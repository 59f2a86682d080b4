import { createHash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import aws4 from 'aws4'
import { type CheerioAPI, load } from 'cheerio/slim'
import type { Context } from '../../engine/context'
import { encodeComponent } from '../../engine/http/address'
import { type HttpResponse, headerOf, isSuccess } from '../../engine/http/message'
import { Network } from '../../engine/http/network'
import { NetworkFault } from '../../engine/http/network-fault'
import { InletError, placed } from '../../model/errors'
import { isHttpUrl } from '../../model/rules'
import type { S3Config } from '../../model/schema/destination'
import type { Locate } from '../../model/source-file'

const TIMEOUT_MS = 5 * 60_000
const RETRY_AFTER_MS = [200, 1000, 3000]

const FIXES: [code: RegExp, fix: string][] = [
  [/^NoSuchBucket/, 'Create the bucket, or correct "bucket".'],
  [/^(InvalidAccessKeyId|SignatureDoesNotMatch|InvalidToken|ExpiredToken)/, 'Check the access key and its secret.'],
  [/Redirect|^AuthorizationHeaderMalformed/, 'Set "region" to that of the bucket.'],
  [/^(AccessDenied|403)/, 'Check the access key, and let it list the bucket and get, put and delete objects.'],
]

export interface S3Request {
  method: string
  key?: string
  query?: Record<string, string>
  headers?: Record<string, string>
  bytes?: Uint8Array
  /** Set if a 404 is an answer, and not a fault. */
  mayBeMissing?: boolean
}

export interface S3Reply extends Pick<HttpResponse, 'status' | 'headers'> {
  xml: CheerioAPI
}

const encode = (text: string) =>
  encodeComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)

/** Signed requests to one bucket. They take the engine's sockets, and so obey its address guard and proxies. */
export class S3Client {
  private constructor(
    private readonly config: S3Config,
    private readonly base: URL,
    private readonly network: Network,
    private readonly context: Context,
    private readonly locate: Locate,
  ) {}

  static async open(config: S3Config, locate: Locate, context: Context): Promise<S3Client> {
    const { bucket, region, endpoint } = config
    const check = (key: keyof S3Config, isValid: boolean, fix: string) => {
      const message = `"${key}" is not valid.`
      if (!isValid) throw new InletError({ code: 'invalid_source', message, fix, place: locate(key) })
    }
    check('bucket', /^[a-z\d][\w.-]*$/i.test(bucket), 'Write the name alone, with no s3://. A folder goes in "prefix".')
    check('region', /^[\w-]+$/.test(region), 'Write it as us-east-1.')
    check(
      'endpoint',
      !endpoint || (isHttpUrl(endpoint) && !/[@?#]/.test(endpoint)),
      'Write it as https://s3.example.com.',
    )
    const base = new URL(endpoint || `https://s3.${region}.amazonaws.com`)
    // Amazon's certificate does not cover a bucket with a dot in its name.
    if (config.pathStyle ?? (Boolean(endpoint) || bucket.includes('.')))
      base.pathname = `${base.pathname.replace(/\/$/, '')}/${bucket}`
    else {
      base.hostname = `${bucket}.${base.hostname}`
      check('pathStyle', base.hostname.startsWith(`${bucket.toLowerCase()}.`), 'An IP address needs pathStyle: true.')
    }
    return new S3Client(config, base, await Network.open({}, locate, context), context, locate)
  }

  /** Every request here may be sent twice, so a passing fault is tried again. */
  async send(request: S3Request): Promise<S3Reply> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.sendOnce(request)
      } catch (error) {
        const wait = RETRY_AFTER_MS[attempt]
        if (error instanceof InletError) error.fix = error.fix?.replaceAll('"url"', '"endpoint"')
        if (!(error instanceof NetworkFault && error.passing) || !wait) throw placed(error, this.locate())
        await sleep(wait, undefined, { signal: this.context.signal })
      }
    }
  }

  private async sendOnce({ method, key, query = {}, headers, bytes, mayBeMissing }: S3Request): Promise<S3Reply> {
    const { base, config, context } = this
    const path = [base.pathname.replace(/\/$/, ''), ...(key?.split('/').map(encode) ?? [])].join('/') || '/'
    const pairs = Object.entries(query).map(([name, value]) => `${name}=${encode(value)}`)
    const address = { origin: base.origin, path, query: pairs.join('&') }
    const digest = createHash('sha256')
      .update(bytes ?? '')
      .digest('hex')
    const signed = aws4.sign(
      {
        service: 's3',
        region: config.region,
        host: base.host,
        method,
        path: address.query ? `${path}?${address.query}` : path,
        headers: { ...headers, 'X-Amz-Content-Sha256': digest },
      },
      config,
    )
    const response = await this.network.transmit(
      { method, address, headers: signed.headers as Record<string, string>, bytes },
      { steered: false, signal: context.signal, timeout: TIMEOUT_MS, onBytes: () => {} },
    )
    const { status, body } = response
    const xml = load(body.bytes.toString(), { xml: true })
    body.discard()
    // The end of an upload in parts can fail after its status of 200 was sent.
    const code = xml('Error > Code').text()
    if ((isSuccess(status) && !code) || (status === 404 && mayBeMissing && code !== 'NoSuchBucket'))
      return { status, headers: response.headers, xml }
    const region = headerOf(response.headers, 'x-amz-bucket-region') ?? config.region
    const said = context.masker.excerpt([status, code, xml('Error > Message').text()].join(' ')).replace(/\.$/, '')
    throw new NetworkFault(
      `${base.host} refused a ${method} in the bucket ${config.bucket}: ${said}.${region === config.region ? '' : ` The bucket is in ${region}.`}`,
      FIXES.find(([pattern]) => pattern.test(code || String(status)))?.[1] ??
        'Check "endpoint", and that the service is up.',
      { passing: status >= 500 || status === 429 || /^(InternalError|SlowDown|RequestTimeout)$/.test(code) },
    )
  }
}
