export const MOST_SAMPLE_BYTES = 20 * 1024 * 1024

export const SAMPLE_TOO_LARGE = {
  code: 'limit',
  message: 'The sample is larger than 20 MB.',
  fix: 'Upload one page of the response. A few records are enough.',
} as const

/** An uploaded response, less its content. */
export interface SampleInfo {
  id: string
  /** The id of its call. */
  call: string
  fileName: string
  size: number
  /** Whether previews read it in place of the API. */
  inUse: boolean
}

export interface SampleMove {
  id: string
  sync: string
  call: string
}
