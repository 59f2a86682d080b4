export { getOpenApi as GET } from '@/app/_server/api/openapi'
