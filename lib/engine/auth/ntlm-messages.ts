// The three messages of NTLMv2, by Microsoft's MS-NLMP. The weaker LM and NTLMv1 answers are never sent.
import { createHmac, randomBytes } from 'node:crypto'
import { InletError } from '../../model/errors'

export interface Account {
  user: string
  domain: string
  workstation: string
  passwordHash: Buffer
}

export interface ServerChallenge {
  flags: number
  nonce: Buffer
  targetInfo: Buffer
  /** The server's clock, if it gave it. */
  time?: Buffer
}

const SIGNATURE = Buffer.from('NTLMSSP\0')
const UNICODE = 0x1
const OEM = 0x2
const REQUEST_TARGET = 0x4
const NTLM = 0x200
const ALWAYS_SIGN = 0x8000
const EXTENDED_SECURITY = 0x80000
const TARGET_INFO = 0x800000
const KEYS_OF_128_BITS = 0x20000000
const OFFERED = UNICODE | OEM | REQUEST_TARGET | NTLM | ALWAYS_SIGN | EXTENDED_SECURITY | KEYS_OF_128_BITS
const TIMESTAMP_ID = 7
const MS_FROM_1601_TO_1970 = 11_644_473_600_000n

export const utf16 = (text: string) => Buffer.from(text, 'utf16le')
const hmac = (key: Buffer, ...parts: Buffer[]) => createHmac('md5', key).update(Buffer.concat(parts)).digest()

function headOf(type: number, length: number): Buffer {
  const head = Buffer.concat([SIGNATURE], length)
  head.writeUInt32LE(type, 8)
  return head
}

export function negotiateMessage(): Buffer {
  const message = headOf(1, 32)
  message.writeUInt32LE(OFFERED, 12)
  return message
}

export function readChallenge(message: Buffer): ServerChallenge {
  if (message.length < 32 || !message.subarray(0, 12).equals(headOf(2, 12))) {
    const fix = 'Check that "url" names a server that uses NTLM, and that no proxy alters its headers.'
    throw new InletError({ code: 'auth', message: "The server's NTLM challenge cannot be read.", fix })
  }
  const flags = message.readUInt32LE(20)
  const hasInfo = flags & TARGET_INFO && message.length >= 48
  const [start, length] = hasInfo ? [message.readUInt32LE(44), message.readUInt16LE(40)] : [0, 0]
  const targetInfo = message.subarray(start, start + length)
  return { flags, nonce: message.subarray(24, 32), targetInfo, time: timeIn(targetInfo) }
}

function timeIn(info: Buffer): Buffer | undefined {
  for (let at = 0; at + 12 <= info.length; at += 4 + info.readUInt16LE(at + 2))
    if (info.readUInt16LE(at) === TIMESTAMP_ID) return info.subarray(at + 4, at + 12)
}

function fileTimeNow(): Buffer {
  const time = Buffer.alloc(8)
  time.writeBigUInt64LE((BigInt(Date.now()) + MS_FROM_1601_TO_1970) * 10_000n)
  return time
}

export function authenticateMessage(account: Account, server: ServerChallenge, clientNonce = randomBytes(8)): Buffer {
  const { user, domain, workstation, passwordHash } = account
  // Windows changes case a character at a time, so ß stays as it is.
  const upperUser = user.replace(/./gu, (letter) => (letter.toUpperCase().length > 1 ? letter : letter.toUpperCase()))
  const key = hmac(passwordHash, utf16(upperUser + domain))
  const gap = Buffer.alloc(4)
  const version = Buffer.from([1, 1, 0, 0])
  const blob = Buffer.concat([version, gap, server.time ?? fileTimeNow(), clientNonce, gap, server.targetInfo, gap])
  const ntAnswer = Buffer.concat([hmac(key, server.nonce, blob), blob])
  const lmAnswer = server.time ? Buffer.alloc(24) : Buffer.concat([hmac(key, server.nonce, clientNonce), clientNonce])
  const names = [domain, user, workstation].map((name) =>
    server.flags & UNICODE ? utf16(name) : Buffer.from(name, 'latin1'),
  )
  const sessionKey = Buffer.alloc(0)
  const fields = [lmAnswer, ntAnswer, ...names, sessionKey]

  const head = headOf(3, 64)
  let offset = head.length
  for (const [index, { length }] of fields.entries()) {
    const at = 12 + 8 * index
    head.writeUInt16LE(length, at)
    head.writeUInt16LE(length, at + 2)
    head.writeUInt32LE(offset, at + 4)
    offset += length
  }
  head.writeUInt32LE(server.flags & (OFFERED | TARGET_INFO), 60)
  return Buffer.concat([head, ...fields])
}
