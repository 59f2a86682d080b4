import { allCalls, isRead } from '../../model/all-calls'
import type { ConnectionName } from '../../model/connections'
import { feedsItself, type Independence, independenceOf } from '../../model/independence'
import type { Call } from '../../model/schema/call'
import type { TableConfig } from '../../model/schema/table'
import { type Locate, within } from '../../model/source-file'
import { fileTableOf, type TablePlan } from '../../model/tables'
import type { Context } from '../context'
import type { Connection } from '../http/connection'
import { TableWriter } from '../rows/table-writer'
import type { Sink } from '../sink'
import { RequestPlan } from './request-plan'

/** What a list of calls runs in. */
export interface Setting {
  context: Context
  connectionOf(name: ConnectionName): Promise<Connection>
  /** Login calls have none. */
  sink?: Sink
  tables?: TablePlan[]
  positionNames?: Map<Call, string>
}

/** A call with all that can be worked out once, however often it is then made. */
export class CallPlan {
  readonly children: CallPlan[]
  readonly steps: CallPlan[]
  readonly table?: TableWriter
  readonly fileTable?: TableWriter
  /** Of its items and its windows. */
  readonly ofRepeats: Independence
  readonly positionName: string
  readonly ofChildren: Independence
  /** Whether its next page may be asked for before this one, and all that follows from it, is done. */
  readonly canRunAhead: boolean
  private request?: Promise<RequestPlan>

  constructor(
    readonly call: Call,
    readonly locate: Locate,
    readonly setting: Setting,
  ) {
    this.table = this.writerOf(call.table, 'table')
    this.fileTable = this.writerOf(fileTableOf(call), 'file', 'table')
    this.children = CallPlan.all(call.calls, within(locate, 'calls'), setting)
    this.steps = CallPlan.all(call.steps, within(locate, 'steps'), setting)
    this.ofRepeats = independenceOf([{ ...call, forEach: undefined }])
    this.positionName = setting.positionNames?.get(call) ?? ''
    this.ofChildren = independenceOf(call.calls ?? [])
    this.canRunAhead =
      !feedsItself(call) && allCalls([call]).every(({ call }) => call.delay === undefined && isRead(call))
  }

  static all(calls: Call[] = [], locate: Locate, setting: Setting): CallPlan[] {
    return calls.map((call, index) => new CallPlan(call, within(locate, index), setting))
  }

  /** Its connection is opened on first use. */
  requests(): Promise<RequestPlan> {
    const { call, locate, setting } = this
    this.request ??= setting
      .connectionOf(call.connection)
      .then((connection) => new RequestPlan(call, connection, locate, !setting.sink))
    return this.request
  }

  private writerOf(config: TableConfig | undefined, ...keys: string[]): TableWriter | undefined {
    const { tables = [], sink, context } = this.setting
    const plan = tables.find((plan) => plan.config === config)
    return plan && sink && new TableWriter(plan, tables, sink, context, within(this.locate, ...keys))
  }
}
