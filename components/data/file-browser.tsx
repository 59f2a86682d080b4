import { Download, File, Files } from 'lucide-react'
import { Age } from '@/components/runs/run-status'
import { EmptyState } from '@/components/ui/empty-state'
import { count, formatBytes } from '@/components/ui/format'
import { PaneHeader } from '@/components/ui/pane'
import { queryOf } from '@/components/ui/query-of'
import type { Environment } from '@/lib/model/schema/environment'
import type { FilePage, KeptFile } from '@/lib/warehouse/files/browse'
import { Pager } from './pager'

interface FileBrowserProps {
  sourceId: string
  environment?: Environment
  page: number
  pageSize: number
  content: FilePage
}

export function FileBrowser({
  sourceId,
  environment,
  page,
  pageSize,
  content: { files, total, bytes },
}: FileBrowserProps) {
  const fileQuery = environment ? queryOf({ environment }) : ''
  return (
    <div className="flex min-w-0 flex-1 flex-col bg-surface">
      <PaneHeader>
        <h1 className="font-semibold">Files</h1>
        <p className="mr-auto shrink-0 text-xs text-faint">
          {count(total, 'file')} · {formatBytes(bytes)}
        </p>
        <Pager
          noun="Files"
          page={page}
          pageSize={pageSize}
          total={total}
          hrefOf={(to) => queryOf({ environment, page: to })}
        />
      </PaneHeader>
      {files.length > 0 ? (
        <div key={page} className="min-h-0 flex-1 overflow-auto">
          <table aria-label="Files" className="w-full table-fixed text-xs">
            <thead className="sticky top-0 bg-canvas text-left">
              <tr className="h-7 border-b text-faint *:px-4 *:font-medium">
                <th scope="col">Name</th>
                <th scope="col" className="w-1/5">
                  Sync
                </th>
                <th scope="col" className="w-28 text-right">
                  Size
                </th>
                <th scope="col" className="w-36">
                  Kept
                </th>
              </tr>
            </thead>
            <tbody>
              {files.map((file) => (
                <tr key={file.id} className="h-8 border-b *:truncate *:px-4 hover:bg-canvas">
                  <td title={file.name}>
                    <FileName href={`/api/sources/${sourceId}/files/${file.id}${fileQuery}`} file={file} />
                  </td>
                  <td className="text-soft">{file.sync}</td>
                  <td className="text-right text-soft tabular-nums">{formatBytes(file.size)}</td>
                  <td className="text-soft">
                    <Age since={file.keptAt} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      ) : (
        <EmptyState icon={<Files />} title="The files end before this page" />
      )}
    </div>
  )
}

function FileName({ href, file: { name, folder } }: { href: string; file: KeptFile }) {
  const label = <span className="truncate font-mono">{name}</span>
  return folder === null ? (
    <a href={href} className="flex items-center gap-2 hover:text-accent hover:underline">
      <Download className="text-faint" />
      {label}
    </a>
  ) : (
    <span className="flex items-center gap-2">
      <File className="text-faint" />
      {label}
      <span className="truncate text-faint">in {folder}</span>
    </span>
  )
}
