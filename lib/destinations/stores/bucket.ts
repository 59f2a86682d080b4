import { headerOf } from '../../engine/http/message'
import { InletError } from '../../model/errors'
import type { S3Client } from './s3-client'
import type { Store } from './store'

// S3 takes 10,000 parts, so this allows a file of 160 GB.
const PART_BYTES = 16 * 1024 * 1024
const DIGEST_HEADER = 'x-amz-meta-sha256'

/** A folder in an S3 bucket. */
export class Bucket implements Store {
  constructor(
    private readonly client: S3Client,
    private readonly prefix: string,
    readonly location: string,
  ) {}

  async put(name: string, chunks: AsyncIterable<Uint8Array>, about?: { type: string; digest: string }): Promise<void> {
    const { client } = this
    const key = `${this.prefix}/${name}`
    const headers = {
      'content-type': about?.type || 'application/octet-stream',
      ...(about && { [DIGEST_HEADER]: about.digest }),
    }
    let uploadId: string | undefined
    const parts: string[] = []
    try {
      for await (const bytes of inParts(chunks)) {
        if (uploadId === undefined && bytes.length < PART_BYTES)
          return void (await client.send({ method: 'PUT', key, headers, bytes }))
        uploadId ??= (await client.send({ method: 'POST', key, headers, query: { uploads: '' } }))
          .xml('UploadId')
          .text()
        if (bytes.length === 0) continue
        const partNumber = String(parts.length + 1)
        const reply = await client.send({ method: 'PUT', key, query: { partNumber, uploadId }, bytes })
        parts.push(`<Part><PartNumber>${partNumber}</PartNumber><ETag>${headerOf(reply.headers, 'etag')}</ETag></Part>`)
      }
      const bytes = Buffer.from(`<CompleteMultipartUpload>${parts.join('')}</CompleteMultipartUpload>`)
      await client.send({ method: 'POST', key, query: { uploadId: `${uploadId}` }, bytes })
    } catch (error) {
      // The parts of an abandoned upload are paid for until it is aborted.
      if (uploadId) await client.send({ method: 'DELETE', key, query: { uploadId } }).catch(() => {})
      throw error
    }
  }

  async remove(name: string): Promise<void> {
    await this.client.send({ method: 'DELETE', key: `${this.prefix}/${name}`, mayBeMissing: true })
  }

  async list(folder: string): Promise<string[]> {
    const names: string[] = []
    const query: Record<string, string> = { 'list-type': '2', prefix: `${this.prefix}/${folder}/` }
    for (;;) {
      const { xml } = await this.client.send({ method: 'GET', query })
      if (xml('ListBucketResult').length === 0) {
        const message = `The answer to listing ${this.location} is not that of an S3 service.`
        throw new InletError({ code: 'files', message, fix: 'Check "endpoint" and "pathStyle".' })
      }
      for (const key of xml('Contents > Key'))
        names.push(
          xml(key)
            .text()
            .slice(this.prefix.length + 1),
        )
      const next = xml('NextContinuationToken').text()
      if (!next || xml('IsTruncated').text() !== 'true') return names
      query['continuation-token'] = next
    }
  }

  /** The digest that a file was put with: empty if it has none, and undefined if there is no such file. */
  async digestAt(name: string): Promise<string | undefined> {
    const reply = await this.client.send({ method: 'HEAD', key: `${this.prefix}/${name}`, mayBeMissing: true })
    return reply.status === 404 ? undefined : (headerOf(reply.headers, DIGEST_HEADER) ?? '')
  }
}

/** Parts of exactly one size, which some services insist on, and last a shorter one that may be empty. */
async function* inParts(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let held: Uint8Array[] = []
  let size = 0
  for await (const chunk of chunks) {
    held.push(chunk)
    for (size += chunk.length; size >= PART_BYTES; size -= PART_BYTES) {
      const all = Buffer.concat(held)
      held = [all.subarray(PART_BYTES)]
      yield all.subarray(0, PART_BYTES)
    }
  }
  yield Buffer.concat(held)
}
