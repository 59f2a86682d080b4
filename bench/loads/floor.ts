import { createReadStream, createWriteStream } from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type pg from 'pg'
import copyStreams from 'pg-copy-streams'
import { type Api, queryOf, SOURCE } from './sources'
import { timed, timeNode } from './timing'
import type { Workload } from './workloads'

const IN_FLIGHT = 8

/** The seconds that a workload is compared with, taken straight after it ran. */
export async function floorOf(workload: Workload, api: Api, pool: pg.Pool, folder: string): Promise<number> {
  const { against, feed, child } = workload
  if (against === 'node') return (await timeNode(['-e', '0'])).seconds
  if (against === 'floor') return bareLoad(workload, api, pool, join(folder, 'rows'))
  const afterTheFirst = child ? feed.size : feed.pages - 1
  return ((1 + Math.ceil(afterTheFirst / IN_FLIGHT)) * (feed.wait ?? 0)) / 1000
}

/** With no checks and no guarantees: download and `JSON.parse` each page, `COPY` rows that are ready, and add the key. */
async function bareLoad({ feed, table }: Workload, api: Api, pool: pg.Pool, file: string): Promise<number> {
  const client = await pool.connect()
  try {
    await client.query(`DROP TABLE IF EXISTS floor; CREATE TABLE floor (LIKE ${SOURCE}.items)`)
    await pipeline(client.query(copyStreams.to(`COPY ${SOURCE}.items TO STDOUT`)), createWriteStream(file))
    const url = JSON.stringify(`${api.url}/?${new URLSearchParams(queryOf(feed, 0))}&page=`)
    const download = `for (let page = 1; page <= ${feed.pages}; page++) await (await fetch(${url} + page)).json()`
    const { seconds } = await timed(async () => {
      await timeNode(['--input-type=module', '-e', download])
      await pipeline(createReadStream(file), client.query(copyStreams.from('COPY floor FROM STDIN')))
      await client.query(`ALTER TABLE floor ADD PRIMARY KEY (${table?.key})`)
    })
    return seconds
  } finally {
    client.release()
  }
}
