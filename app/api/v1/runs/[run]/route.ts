export { getRun as GET } from '@/app/_server/api/runs'
