import type { Backend } from './backend'
import type { Listener, SharedSession } from './shared-session'
import type { Effect } from './statements'
import { frame } from './wire'

// Returns the SQL that restores each setting. The role comes last, since it may take away the right to set the others.
const SAVE_SETTINGS = `
  SELECT pg_catalog.format('SELECT pg_catalog.set_config(%L, %L, false)', name, setting) FROM (
    SELECT name, setting FROM pg_catalog.pg_settings WHERE source = 'session' AND name NOT LIKE 'transaction%'
    UNION ALL VALUES ('session_authorization', session_user::text), ('role', pg_catalog.current_setting('role'))
  ) AS changed;
  SET SESSION AUTHORIZATION postgres; RESET ROLE; RESET ALL`

/** What one connection has left in the shared session. Without this, a SET in psql would change how a sync loads. */
export class SessionState implements Listener {
  readonly channels = new Set<string>()
  private hasSettings = false
  private restoreSettings = ''
  private unlistened = false

  constructor(
    private readonly session: SharedSession,
    readonly notify: Listener['notify'],
  ) {
    session.listeners.add(this)
  }

  note(effect: Effect): void {
    const { statementOwners } = this.session
    if (effect.kind === 'setting') this.hasSettings = true
    if (effect.kind === 'listen') this.channels.add(effect.name)
    if (effect.kind === 'prepare' && !statementOwners.has(effect.name)) statementOwners.set(effect.name, this)
    if (effect.kind === 'unlisten') {
      if (effect.name) this.channels.delete(effect.name)
      else this.channels.clear()
      this.unlistened = true
    }
  }

  async beginTurn(backend: Backend): Promise<void> {
    if (this.restoreSettings) await backend.query(this.restoreSettings)
  }

  async endTurn(backend: Backend): Promise<void> {
    if (this.hasSettings) this.restoreSettings = (await backend.query(SAVE_SETTINGS)).join(';')
    if (this.unlistened) await this.session.listenAgain()
    this.unlistened = false
  }

  async dispose(): Promise<void> {
    const { listeners, statementOwners } = this.session
    listeners.delete(this)
    const names = [...statementOwners].filter(([, owner]) => owner === this).map(([name]) => name)
    if (names.length === 0) return
    for (const name of names) statementOwners.delete(name)
    const closes = Buffer.concat([...names.map((name) => frame('C', `S${name}`)), frame('S')])
    await this.session.use((backend) => backend.run(closes, (_, taken) => taken()))
  }
}
