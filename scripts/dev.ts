import { start } from '../lib/cli/start'

await start({ host: '127.0.0.1', port: Number(process.env.PORT ?? 4680), open: false, dev: true })
