import type { Option } from '@/components/ui/select'
import type { Role } from '@/lib/access/roles'

export const ROLE_OPTIONS: Option<Role>[] = [
  { id: 'viewer', label: 'Viewer', hint: 'Reads sources, runs and data' },
  { id: 'editor', label: 'Editor', hint: 'Also edits sources, sets secrets and starts runs' },
  { id: 'admin', label: 'Admin', hint: 'Also manages users and reads the audit log' },
]
