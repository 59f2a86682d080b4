import { ShieldOff } from 'lucide-react'
import { Badge } from '@/components/ui/badge'

export function InsecureBadge() {
  return (
    <span title="The server's certificate is not checked" className="flex">
      <Badge tone="bad">
        <ShieldOff className="size-3!" />
        Insecure
      </Badge>
    </span>
  )
}
