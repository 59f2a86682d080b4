export { setSecret as PUT } from '@/app/_server/api/sources'
