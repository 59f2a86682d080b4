export { getBackfill as GET } from '@/app/_server/api/backfills'
