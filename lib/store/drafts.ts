import { decrypt, encrypt } from '../crypto/cipher'
import { loadKey } from '../crypto/key'
import { getPrisma } from './client'
import { sourceIsGone } from './sources'

export const draftContextOf = (sourceId: string) => ['draft', sourceId]

/** Names one write of a draft: the tab that made it, and that tab's count of its writes. */
export interface Stamp {
  writer: string
  turn: number
}

/** The newest text of a source: its draft, or else its latest version. */
export interface Head {
  text: string
  /** The version that the text is, or started from. */
  base: number
  /** Set if it is a draft. */
  stamp?: Stamp
}

export interface DraftWrite extends Required<Head> {
  /** The draft that the writer knows of, and may replace. */
  seen?: Stamp
}

type Row = Stamp & { sourceId: string; ciphertext: string; base: number }

function open({ sourceId, ciphertext, base, writer, turn }: Row): Head | undefined {
  try {
    return { text: decrypt(loadKey(), ciphertext, draftContextOf(sourceId)), base, stamp: { writer, turn } }
  } catch {
    // Its key is gone. The saved version is still there to edit.
    return undefined
  }
}

export async function readHead(id: string): Promise<Head> {
  const source = await (await getPrisma()).source.findUnique({ where: { id }, include: { draft: true } })
  if (!source) throw sourceIsGone()
  return (source.draft && open(source.draft)) || { text: source.yaml, base: source.version }
}

/**
 * Stores a draft, or drops it if its text is the saved one. If there is a draft or a version that the writer has not
 * seen, nothing is written and that one is given back.
 */
export async function writeDraft(sourceId: string, { text, base, stamp, seen }: DraftWrite): Promise<Head | undefined> {
  const ciphertext = encrypt(loadKey(), text, draftContextOf(sourceId))
  return (await getPrisma()).$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT FROM _inlet_app.sources WHERE id = ${sourceId} FOR UPDATE`
    const source = await transaction.source.findUnique({ where: { id: sourceId }, include: { draft: true } })
    if (!source) throw sourceIsGone()
    const draft = source.draft ? open(source.draft) : undefined
    const last = draft?.stamp
    // Requests can overtake each other.
    if (last?.writer === stamp.writer && last.turn > stamp.turn) return undefined
    const isKnown = last?.writer === stamp.writer || (last?.writer === seen?.writer && last?.turn === seen?.turn)
    if (draft && !isKnown) return draft
    if (text === source.yaml) {
      await transaction.draft.deleteMany({ where: { sourceId } })
      return undefined
    }
    // The edits are kept even so, to be there after a reload.
    const row = { ciphertext, base, ...stamp }
    await transaction.draft.upsert({ where: { sourceId }, create: { sourceId, ...row }, update: row })
    return base === source.version ? undefined : { text: source.yaml, base: source.version }
  })
}

/** Drops the draft that has become a version, unless a later one has taken its place. */
export async function dropDraft(sourceId: string, stamp: Stamp): Promise<void> {
  await (await getPrisma()).draft.deleteMany({ where: { sourceId, ...stamp } })
}
