/** With the extension of each. `csv` is for spreadsheets, and `plain-csv` alters nothing. */
export const EXPORT_FORMATS = { csv: 'csv', 'plain-csv': 'csv', ndjson: 'ndjson', parquet: 'parquet' } as const

export type ExportFormat = keyof typeof EXPORT_FORMATS
