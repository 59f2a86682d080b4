import type { Peer } from './peer'
import { type Effect, effectsOf } from './statements'
import { Fatal, frame, stringAt, typeOf } from './wire'

/** Frames that Postgres can answer without waiting for more, which PGlite cannot do. */
export interface Request {
  frames: Buffer[]
  effects: Effect[]
}

// Raised by Postgres itself, so that the transaction and the protocol are left as after any other error.
const REFUSE_COPY = `DO $$ BEGIN RAISE feature_not_supported USING MESSAGE =
  'the embedded database runs COPY FROM STDIN only as the single statement of a simple query'; END $$`

const CLIENT_FRAMES = 'QPBDECSHFdcf'

/** The client's next request, or nothing when it has left. */
export async function readRequest(peer: Peer, maxBytes: number): Promise<Request | undefined> {
  const request: Request = { frames: [], effects: [] }
  let copying = false
  for (let size = 0; ; ) {
    let message = await peer.read(maxBytes)
    if (!message || typeOf(message) === 'X') return undefined
    const type = typeOf(message)
    size += message.length
    if (size > maxBytes) throw new Fatal('54000', `a query or COPY is over the limit of ${maxBytes} bytes`)
    if (!(copying ? 'dcfSH' : CLIENT_FRAMES).includes(type)) throw new Fatal('08P01', 'unexpected message type')

    if (type === 'Q' || type === 'P') {
      const name = type === 'P' ? stringAt(message, 5) : ''
      const effects = effectsOf(stringAt(message, type === 'P' ? message.indexOf(0, 5) + 1 : 5))
      const copy = effects.find((effect) => effect.kind === 'copy-in')
      if (!copy) request.effects = request.effects.concat(effects)
      else if (type === 'P') message = frame('P', name, REFUSE_COPY, Buffer.alloc(2))
      else if (effects.length > 1) message = frame('Q', REFUSE_COPY)
      else {
        // Answer for Postgres, and run the COPY once all of its data is here.
        peer.write(frame('G', Buffer.from([Number(copy.binary), 0, 0])))
        copying = true
      }
      if (name) request.effects.push({ kind: 'prepare', name })
    }
    // As in Postgres, the remains of a failed COPY are dropped.
    if (!copying && 'dcf'.includes(type)) continue
    request.frames.push(message)
    if ((copying ? 'cf' : 'QSHF').includes(type)) return request
  }
}
