export { handleDemo as GET, handleDemo as POST } from '@/lib/demo/handle'
