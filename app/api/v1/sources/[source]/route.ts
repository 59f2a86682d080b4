export { getSource as GET } from '@/app/_server/api/sources'
