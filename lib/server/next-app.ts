import { existsSync } from 'node:fs'
import { InletError } from '../model/errors'
import { packagePath } from '../system/package-root'
import type { Handler } from './listen'

/** Loads the web app into this process: the build, or with `dev` the sources. */
export async function loadNextApp(url: string, dev: boolean): Promise<Handler> {
  if (!dev && !existsSync(packagePath('.next', 'BUILD_ID')))
    throw new InletError({
      code: 'usage',
      message: 'The web app has not been built yet.',
      fix: `Run \`npm run build\` in ${packagePath()}.`,
    })
  Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' })
  const { default: next } = await import('next')
  const { hostname, port } = new URL(url)
  const app = next({ dev, dir: packagePath(), hostname: hostname.replace(/[[\]]/g, ''), port: Number(port || 80) })
  await app.prepare()
  return app.getRequestHandler()
}
