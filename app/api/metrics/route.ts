export { getMetrics as GET } from '@/app/_server/api/metrics'
