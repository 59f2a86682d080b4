export { startBackfill as POST } from '@/app/_server/api/backfills'
