import { useState } from 'react'
import { fileOf } from '@/lib/importers/file-of'
import type { InputFile } from '@/lib/importers/importer'
import { refuseSize } from '@/lib/importers/limits'
import { freeName } from '@/lib/importers/names'
import { InletError, type Problem, toProblem } from '@/lib/model/errors'

export const PASTED = 'pasted'

export async function readFile(file: File): Promise<InputFile> {
  const bytes = await file.arrayBuffer().catch(() => {
    const fix = 'If it is a folder, drop the files that are in it.'
    throw new InletError({ code: 'usage', message: `${file.name} cannot be read.`, fix })
  })
  return fileOf(file.name, bytes)
}

/** The files of one import. `revision` changes with them. */
export function useFiles(given: InputFile[] = []) {
  const [{ files, revision }, setState] = useState({ files: given, revision: 0 })
  const [problem, setProblem] = useState<Problem>()
  function change(next: (files: InputFile[]) => InputFile[]) {
    setProblem(undefined)
    setState((state) => ({ files: next(state.files), revision: state.revision + 1 }))
  }
  function fits(sizes: number[]): boolean {
    const refusal = refuseSize([...files.map(({ text }) => text.length), ...sizes])
    setProblem(refusal)
    return !refusal
  }
  return {
    files,
    revision,
    problem,
    /** A file that is given again, once it is corrected, takes the place of the old one. */
    async add(chosen: File[]) {
      if (chosen.length === 0 || !fits(chosen.map(({ size }) => size))) return
      try {
        const added = await Promise.all(chosen.map(readFile))
        change((old) => [...new Map([...old, ...added].map((file) => [file.name, file])).values()])
      } catch (error) {
        setProblem(toProblem(error))
      }
    },
    paste(text: string) {
      if (text.trim() === '' || !fits([text.length])) return
      change((old) => [...old, { name: freeName(PASTED, (name) => old.some((file) => file.name === name)), text }])
    },
    remove: (name: string) => change((old) => old.filter((file) => file.name !== name)),
  }
}

export type Files = ReturnType<typeof useFiles>
