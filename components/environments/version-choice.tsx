'use client'
import { Select } from '@/components/ui/select'
import { useAddress } from '@/components/ui/use-address'

export function VersionChoice({
  versions,
  value,
  deployed,
}: {
  versions: number[]
  value: number
  deployed: number | null
}) {
  const { go } = useAddress()
  const options = versions.map((version) => ({
    id: String(version),
    label: `Version ${version}${version === deployed ? ' (in production)' : version === versions[0] ? ' (latest)' : ''}`,
  }))
  return (
    <Select
      label="Version to deploy"
      hideLabel
      className="w-56"
      options={options}
      value={String(value)}
      onChange={(version) => go({ version })}
    />
  )
}
