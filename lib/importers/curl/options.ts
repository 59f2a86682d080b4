// curl's options, by their long names.

const SHORT: Record<string, string> = {
  A: 'user-agent',
  b: 'cookie',
  c: 'cookie-jar',
  C: 'continue-at',
  d: 'data',
  D: 'dump-header',
  e: 'referer',
  E: 'cert',
  F: 'form',
  g: 'globoff',
  G: 'get',
  H: 'header',
  I: 'head',
  k: 'insecure',
  K: 'config',
  m: 'max-time',
  n: 'netrc',
  o: 'output',
  r: 'range',
  T: 'upload-file',
  u: 'user',
  U: 'proxy-user',
  w: 'write-out',
  x: 'proxy',
  X: 'request',
  y: 'speed-time',
  Y: 'speed-limit',
  z: 'time-cond',
}

const list = (names: string) => new Set(names.trim().split(/\s+/))

const CARRIED_VALUES =
  list(`url url-query request header user user-agent referer cookie oauth2-bearer proxy proxy-user range
  data data-raw data-ascii data-binary data-urlencode json aws-sigv4`)
const CARRIED_FLAGS = list('get globoff head insecure basic digest ntlm')
/** These change how curl shows or retries a response, and not what is asked for. */
const IDLE_VALUES = list(`output dump-header write-out cookie-jar continue-at max-time connect-timeout retry retry-delay
  retry-max-time max-redirs limit-rate speed-time speed-limit trace trace-ascii stderr output-dir keepalive-time proto`)
const IDLE_FLAGS =
  /^(compressed|silent|show-.*|verbose|include|location.*|fail.*|http[\d.]+.*|no-.*|progress-bar|remote-.*|ipv[46]|tlsv1.*|retry-.*|create-dirs|path-as-is|ssl-no-revoke|raw|[sSviLfONJq0146#])$/
const LOST_VALUES =
  list(`form form-string upload-file config cert key cacert capath cert-type key-type pass netrc-file resolve
  connect-to unix-socket interface socks4 socks5 socks5-hostname noproxy proxy-header time-cond ciphers request-target variable`)

export interface Option {
  name: string
  value: string
}

export interface Options {
  /** In the order given. Each bare word is a `url`. */
  carried: Option[]
  /** The names of those that change the request in a way that a source cannot. */
  lost: string[]
}

const takesValue = (name: string) => CARRIED_VALUES.has(name) || IDLE_VALUES.has(name) || LOST_VALUES.has(name)

export function readOptions(words: string[]): Options {
  const options: Options = { carried: [], lost: [] }
  const queue = words.toReversed()
  function add(name: string, attached?: string): void {
    const value = takesValue(name) ? (attached ?? queue.pop() ?? '') : ''
    if (CARRIED_VALUES.has(name) || CARRIED_FLAGS.has(name)) options.carried.push({ name, value })
    else if (!IDLE_VALUES.has(name) && !IDLE_FLAGS.test(name)) options.lost.push(name)
  }
  while (queue.length > 0) {
    // Word processors turn hyphens into dashes.
    const word = (queue.pop() as string).replace(/^[–—](?=[a-z][\w-]{2})/, '--').replace(/^[–—−]/, '-')
    const long = /^--([^=]+)(?:=(.*))?$/s.exec(word)
    if (long) add(long[1] as string, long[2])
    else if (!word.startsWith('-')) add('url', word)
    else if (word !== '--') {
      for (let at = 1; at < word.length; at++) {
        const name = SHORT[word.charAt(at)] ?? word.charAt(at)
        add(name, word.slice(at + 1) || undefined)
        if (takesValue(name)) break
      }
    }
  }
  return options
}
