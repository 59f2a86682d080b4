import { sourceJsonSchema } from '@/lib/model/json-schema'

/** Open to anyone, since an editor cannot sign in. */
export function GET(): Response {
  return Response.json(sourceJsonSchema())
}
