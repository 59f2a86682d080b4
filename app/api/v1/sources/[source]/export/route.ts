export { exportSource as GET } from '@/app/_server/api/sources'
