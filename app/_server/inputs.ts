import { z } from 'zod'

export const ofSource = z.object({ id: z.uuid() })
export const ofDraft = ofSource.extend({ text: z.string() })
export const ofDraftSync = ofDraft.extend({ sync: z.string() })
