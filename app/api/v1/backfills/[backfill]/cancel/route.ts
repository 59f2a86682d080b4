export { cancelBackfill as POST } from '@/app/_server/api/backfills'
