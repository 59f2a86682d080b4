/** Each may do all that the one before it may. */
export const ROLES = ['viewer', 'editor', 'admin'] as const
export type Role = (typeof ROLES)[number]

export const allows = (held: Role, needed: Role) => ROLES.indexOf(held) >= ROLES.indexOf(needed)

/** Whoever a request comes from. */
export interface Actor {
  id: string
  name: string
  email: string
  role: Role
  /** The name of the API token, if one was used. */
  token?: string
}

export const MIN_PASSWORD_LENGTH = 10
