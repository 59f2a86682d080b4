import type { Report } from '../report'
import type { Variables } from './variables'

/** What the parts of one job's conversion share. */
export interface Context {
  report: Report
  variables: Variables
}
