import type { Inputs } from '../engine/context'
import { previewSync } from '../engine/preview'
import type { Preview } from '../engine/reports'
import { toProblem } from '../model/errors'
import { paginate } from '../model/schema/paginate'
import { type SourceFile, syncOf } from '../model/source-file'

/** A preview for someone who is still building: until paging is set up, it shows the first page and says so. */
export async function previewDraft(file: SourceFile, name: string, inputs: Inputs): Promise<Preview> {
  const sync = syncOf(file, name)
  try {
    return await previewSync(file, name, inputs)
  } catch (error) {
    const [call, ...others] = sync.calls
    if (toProblem(error).code !== 'paging' || !call || call.paginate || others.length > 0) throw error
    const onePage = { ...sync, calls: [{ ...call, paginate: paginate.parse({ type: 'none' }) }] }
    const preview = await previewSync({ ...file, source: { ...file.source, syncs: { [name]: onePage } } }, name, inputs)
    const warning = 'This is the first page, and the API says that there is more. Choose a paging type before you run.'
    return { ...preview, truncated: true, warnings: [warning, ...preview.warnings] }
  }
}
