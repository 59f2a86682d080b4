export { importSource as POST, listSources as GET } from '@/app/_server/api/sources'
