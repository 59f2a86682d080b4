import { createHmac, randomBytes } from 'node:crypto'
import http from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { answer, serve } from '../../../test/api'
import { curl, curlHas, failureOf, ITEMS, idsTo, load, PAGED, pageOf } from '../../../test/auth'
import { authenticateMessage, readChallenge } from './ntlm-messages'

const AUTH = { type: 'ntlm', username: 'User', domain: 'Domain', password: 'Password' }
const hex = (text) => Buffer.from(text, 'hex')
// The hash of "Password" and the challenge are those of MS-NLMP, section 4.2.4.
const PASSWORD_HASH = hex('a4f49c406510bdcab6824ee7c30fd852')
const TARGET_INFO = '02000c0044006f006d00610069006e0001000c0053006500720076006500720000000000'

function challengeMessage(nonce, info = hex(TARGET_INFO)) {
  const head = hex(`4e544c4d5353500002000000000000003000000005828800${nonce.toString('hex')}${'00'.repeat(12)}30000000`)
  head.writeUInt16LE(info.length, 40)
  head.writeUInt16LE(info.length, 42)
  return Buffer.concat([head, info])
}

const fieldAt = (message, at) => message.subarray(message.readUInt32LE(at + 4)).subarray(0, message.readUInt16LE(at))

test('gives the NTLMv2 answers of MS-NLMP, section 4.2.4', () => {
  const account = { user: 'User', domain: 'Domain', workstation: 'COMPUTER', passwordHash: PASSWORD_HASH }
  const server = readChallenge(challengeMessage(hex('0123456789abcdef')))
  const answerTo = (challenge) => authenticateMessage(account, challenge, Buffer.alloc(8, 0xaa))
  expect(fieldAt(answerTo(server), 12).toString('hex')).toBe('86c35097ac9cec102554764a57cccc19aaaaaaaaaaaaaaaa')
  const atTimeZero = answerTo({ ...server, time: Buffer.alloc(8) })
  expect(fieldAt(atTimeZero, 20).toString('hex')).toMatch(/^68cd0ab851e51c96aabc927bebef6a1c0101/)
})

test("answers with the server's time when it gives one", () => {
  const challenge = challengeMessage(randomBytes(8), hex(`070008001122334455667788${TARGET_INFO}`))
  const message = authenticateMessage(
    { user: 'u', domain: '', workstation: '', passwordHash: PASSWORD_HASH },
    readChallenge(challenge),
  )
  expect(fieldAt(message, 20).toString('hex', 24, 32)).toBe('1122334455667788')
})

/** A challenge holds for one answer, on the socket that asked for it. */
function serveNtlm(handler = pageOf) {
  const nonces = new Map()
  const server = http.createServer().on('request', ({ headers, socket }) => {
    headers.socket = String(socket.remotePort)
  })
  const hmac = (key, ...parts) => createHmac('md5', key).update(Buffer.concat(parts)).digest()
  return serve(async (request) => {
    const { socket, authorization = '' } = request.headers
    const message = Buffer.from(authorization.slice('NTLM '.length), 'base64')
    await sleep(5)
    if (message[8] === 1) {
      nonces.set(socket, randomBytes(8))
      const token = challengeMessage(nonces.get(socket)).toString('base64')
      return answer(401, 'Sign in', { 'www-authenticate': ['Negotiate', `NTLM ${token}`] })
    }
    const nonce = nonces.get(socket)
    const refusal = answer(401, '', { 'www-authenticate': 'NTLM' })
    if (!nonces.delete(socket)) return refusal
    const [proof, domain, user] = [20, 28, 36].map((at) => fieldAt(message, at))
    const key = hmac(PASSWORD_HASH, Buffer.from('USERDomain', 'utf16le'))
    const isRight = hmac(key, nonce, proof.subarray(16)).equals(proof.subarray(0, 16))
    const name = `${domain.toString('utf16le')}/${user.toString('utf16le')}`
    return isRight && name === 'Domain/User' ? handler(request) : refusal
  }, server)
}

test.skipIf(!curlHas('--ntlm'))('the server here agrees with curl', async () => {
  const { url } = await serveNtlm()
  expect(await curl('--ntlm', '-u', 'Domain\\User:Password', url)).toBe(200)
  expect(await curl('--ntlm', '-u', 'Domain\\User:wrong', url)).toBe(401)
})

test('pages in parallel each keep their handshake on one socket', async () => {
  const api = await serveNtlm()
  expect(await load(api.url, AUTH, PAGED)).toEqual(idsTo(20))
  expect(api.mostAtOnce).toBeGreaterThan(1)
})

test('takes the domain from the user name, sends the workstation and a body, and shakes hands again on a retry', async () => {
  const api = await serveNtlm(({ number, body }) => (number === 2 ? answer(503) : [JSON.parse(body)]))
  const auth = { type: 'ntlm', username: 'Domain\\User', password: 'Password', workstation: 'DESK' }
  expect(await load(api.url, auth, { ...ITEMS, json: { id: 7 } })).toEqual([7])
  const last = Buffer.from(api.requests[3].headers.authorization.slice(5), 'base64')
  expect(fieldAt(last, 44).toString('utf16le')).toBe('DESK')
})

test('a wrong password is tried once, so that the account is not locked', async () => {
  const api = await serveNtlm()
  expect(await failureOf(load(api.url, { ...AUTH, password: 'wrong' }, PAGED))).toMatch(/refused the credentials/)
  expect(api.requests).toHaveLength(2)
})

test('a garbled challenge is named', async () => {
  const api = await serve(() => answer(401, '', { 'www-authenticate': 'NTLM TlRMTQ==' }))
  expect(await failureOf(load(api.url, AUTH))).toMatch(/NTLM challenge cannot be read/)
})
