'use client'
import { createContext } from 'react'
import type { Problem } from '@/lib/model/errors'

/** How a screen puts problems and warnings into its own words. */
export interface Wording {
  problem(problem: Problem): Problem
  warning(text: string): string
}

export const AS_WRITTEN: Wording = { problem: (problem) => problem, warning: (text) => text }
export const WordingContext = createContext(AS_WRITTEN)
