export { retryBackfill as POST } from '@/app/_server/api/backfills'
