import { freeName } from '../importers/names'

export const unusedName = (name: string, taken: readonly string[]) => freeName(name, (each) => taken.includes(each))
