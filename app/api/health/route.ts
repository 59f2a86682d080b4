import { connection } from 'next/server'
import { getPrisma } from '@/lib/store/client'

export async function GET(): Promise<Response> {
  await connection()
  const ok = await getPrisma()
    .then((prisma) => prisma.$queryRaw`SELECT 1`)
    .then(
      () => true,
      () => false,
    )
  return Response.json({ ok }, { status: ok ? 200 : 503, headers: { 'cache-control': 'no-store' } })
}
