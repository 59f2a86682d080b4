import { writeFileSync } from 'node:fs'
import { REFERENCE_FILE, referencePage } from './page'

writeFileSync(REFERENCE_FILE, referencePage())
