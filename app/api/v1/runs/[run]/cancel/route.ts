export { cancelRun as POST } from '@/app/_server/api/runs'
