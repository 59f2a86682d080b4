import { Pause, Play } from 'lucide-react'
import { setPaused } from '@/app/runs/actions'
import { OnlyFor } from '@/components/access/actor'
import { NextTimes } from '@/components/schedule/next-times'
import { ActionButton } from '@/components/ui/action-button'
import { LinkButton } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { queryOf } from '@/components/ui/query-of'
import type { SyncHealth } from '@/lib/store/syncs'

/** `deployed` is missing outside production. */
export function ScheduleCard({ sourceId, sync, deployed }: { sourceId: string; sync: string; deployed?: SyncHealth }) {
  const { schedule, timezone, paused = false, after = [] } = deployed ?? {}
  const isAutomatic = Boolean(schedule) || after.length > 0
  const controls = (
    <OnlyFor atLeast="editor">
      {(isAutomatic || paused) && (
        <ActionButton
          size="small"
          icon={paused ? <Play /> : <Pause />}
          action={setPaused}
          input={{ id: sourceId, sync, paused: !paused }}
        >
          {paused ? 'Resume' : 'Pause'}
        </ActionButton>
      )}
      <LinkButton size="small" prefetch={false} href={`/sources/${sourceId}${queryOf({ sync, page: 'settings' })}`}>
        {schedule ? 'Change' : 'Add a schedule'}
      </LinkButton>
    </OnlyFor>
  )
  return (
    <Card title="Schedule" aside={controls}>
      <div className="flex flex-col gap-3 px-4 py-5">
        {paused && (
          <p className="text-warn">
            Paused. Until it is resumed, its times are skipped, and they are not made up later.
          </p>
        )}
        {schedule && <NextTimes schedule={{ cron: schedule, timezone }} />}
        {after.length > 0 && (
          <p className="text-soft wrap-anywhere">It runs after each success of {after.join(', ')}.</p>
        )}
        {!isAutomatic && (
          <p className="text-soft">
            {deployed ? 'It runs only when it is started.' : 'Schedules run only in production.'}
          </p>
        )}
      </div>
    </Card>
  )
}
