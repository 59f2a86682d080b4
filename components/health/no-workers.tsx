import { Warning } from '@/components/ui/notice'
import { listWorkers } from '@/lib/store/workers'

export async function NoWorkers() {
  if ((await listWorkers()).length > 0) return null
  return (
    <div className="shrink-0 overflow-hidden rounded-lg border *:border-b-0">
      <Warning>
        No worker is running, so schedules and queued runs wait. Start one with <code>inlet worker</code>, or restart
        Inlet.
      </Warning>
    </div>
  )
}
