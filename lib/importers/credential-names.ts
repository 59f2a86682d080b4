const CREDENTIAL =
  /(?:api|access|auth|app|application|client|private|subscription|secret|security|refresh|session|license|consumer|functions?|master)[-_]?key$|^(?:x-)?key$|^cookie$|(?:token|secret|password|passwd|passphrase|signature|credentials?|authorization|authentication|session[-_]?id)$|(?:^|[-_])(?:pwd|pass|jwt|auth|sig|session|appid|hapikey)$/i
const CURSOR = /(?:page|next|continuation|pagination|sync|cursor|start|delta)[-_]?token$/i

/** Whether a header, a parameter or a field of this name holds a credential. */
export const isCredentialName = (name: string) => CREDENTIAL.test(name) && !CURSOR.test(name)

/** In a body, a field named just `key` or `token` is as likely to be data. */
export const isCredentialInBody = (name: string) => isCredentialName(name) && !/^(?:key|token)$/i.test(name)
