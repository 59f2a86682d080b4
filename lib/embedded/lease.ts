// A lease is a connection that carries no queries. It keeps the database process alive for an Inlet process,
// and tells that process when the database has died.
import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto'
import { connect, type Socket } from 'node:net'
import { frame, int32 } from './wire'

/** In place of a protocol version, in the range that Postgres keeps for special requests. */
export const LEASE_REQUEST = (1234 << 16) | 4680

const NONCE_BYTES = 16
const ANSWER_TIMEOUT_MS = 3000

/** Each side proves that it knows the password, so that it is never sent to a program that took over the port. */
function proof(password: string, side: 'client' | 'server', nonce: Buffer): Buffer {
  return createHmac('sha256', password).update(side).update(nonce).digest()
}

export function sameBytes(a: Buffer, b: Buffer): boolean {
  return a.length === b.length && timingSafeEqual(a, b)
}

export function answerLease(request: Buffer, password: string): Buffer | undefined {
  const nonce = request.subarray(8, 8 + NONCE_BYTES)
  const genuine = sameBytes(request.subarray(8 + NONCE_BYTES), proof(password, 'client', nonce))
  return genuine ? proof(password, 'server', nonce) : undefined
}

export function requestLease(port: number, password: string): Promise<Socket | 'absent' | 'silent'> {
  const nonce = randomBytes(NONCE_BYTES)
  const socket = connect({ host: '127.0.0.1', port, timeout: ANSWER_TIMEOUT_MS })
  socket.write(frame('', int32(LEASE_REQUEST), nonce, proof(password, 'client', nonce)))
  return new Promise((resolve) => {
    const fail = (reason: 'absent' | 'silent') => {
      resolve(reason)
      socket.destroy()
    }
    socket.on('error', () => fail('absent'))
    socket.on('close', () => fail('absent'))
    socket.on('timeout', () => fail('silent'))
    socket.once('data', (answer) => {
      if (sameBytes(answer, proof(password, 'server', nonce))) resolve(socket.setTimeout(0))
      else fail('absent')
    })
  })
}
