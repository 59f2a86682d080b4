import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'

export const hasProgram = (name: string) => !spawnSync(name, ['-help']).error

/** A private authority, with a certificate for a server on loopback and one for a client. Needs openssl. */
export function createCertificates() {
  const folder = mkdtempSync(join(tmpdir(), 'inlet-test-'))
  afterAll(() => rmSync(folder, { recursive: true, force: true }))
  const run = (command: string) => {
    const [program = '', ...words] = command.split(' ')
    return execFileSync(program, words, { cwd: folder, stdio: 'pipe' })
  }
  const read = (name: string) => readFileSync(join(folder, name))
  const issue = (name: string, options = '') => {
    const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key`
    run(`openssl req -x509 ${key} -out ${name}.crt -days 2 -subj /CN=${name} ${options}`.trim())
    return { cert: String(read(`${name}.crt`)), key: String(read(`${name}.key`)) }
  }
  const ca = issue('authority').cert
  const signed = '-CA authority.crt -CAkey authority.key'
  const server = issue('server', `${signed} -addext subjectAltName=IP:127.0.0.1,DNS:api.example.test`)
  return { folder, run, read, ca, server, client: issue('client', signed) }
}
