export { deploySource as POST } from '@/app/_server/api/sources'
