'use client'
import { Segmented } from '@/components/ui/segmented'
import { useAddress } from '@/components/ui/use-address'
import type { Environment } from '@/lib/model/schema/environment'

const OPTIONS = [
  { id: 'development', label: 'Development' },
  { id: 'production', label: 'Production' },
] as const

export function EnvironmentSwitch({ value }: { value: Environment }) {
  const { go } = useAddress()
  const choose = (environment: Environment) => go({ environment, page: undefined, view: undefined, before: undefined })
  return <Segmented label="Environment" hideLabel options={OPTIONS} value={value} onChange={choose} />
}
