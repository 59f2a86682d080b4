'use client'
import { useState } from 'react'
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components'
import { valueAt } from '@/lib/builder/edit-yaml'
import { DetectButton, DetectionPanel } from '../detection/detection-panel'
import { useDetection } from '../detection/use-detection'
import { useDraft } from '../draft'
import { usePicking } from '../picking'
import { usePreview } from './preview'
import { PreviewTab } from './preview-tab'
import { ResponseTab } from './response-tab'

const TAB =
  'flex cursor-pointer items-center border-b-2 border-transparent px-1 pt-0.5 font-medium text-soft -outline-offset-2 hover:text-ink data-selected:border-accent data-selected:text-ink'
const PANEL = 'flex min-h-0 flex-1 flex-col outline-none'

export function SyncResults({ sync }: { sync: string }) {
  const hasRecords = valueAt(useDraft().values, [...usePreview().call, 'records']) !== undefined
  const detector = useDetection()
  const [picking, setPicking] = usePicking()
  const [tab, setTab] = useState(hasRecords ? 'table' : 'response')
  if (picking && tab !== 'response') setTab('response')

  function show(next: string) {
    setPicking(undefined)
    setTab(next)
  }

  return (
    <Tabs selectedKey={tab} onSelectionChange={(key) => show(String(key))} className="flex min-h-0 flex-1 flex-col">
      <DetectionPanel detector={detector} onAccepted={() => show('table')} />
      <div className="flex shrink-0 items-center justify-between border-b pr-2">
        <TabList aria-label="Results" className="flex h-10.75 gap-4 px-3">
          <Tab id="response" className={TAB}>
            Response
          </Tab>
          <Tab id="table" className={TAB}>
            Table
          </Tab>
        </TabList>
        <DetectButton detector={detector} />
      </div>
      <TabPanel id="response" className={PANEL}>
        <ResponseTab onRecordsPicked={() => show('table')} />
      </TabPanel>
      <TabPanel id="table" className={PANEL}>
        <PreviewTab sync={sync} onShowResponse={() => show('response')} />
      </TabPanel>
    </Tabs>
  )
}
