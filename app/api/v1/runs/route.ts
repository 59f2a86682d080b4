export { listRuns as GET, startRun as POST } from '@/app/_server/api/runs'
