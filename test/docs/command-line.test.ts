import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

const page = readFileSync('docs/command-line.md', 'utf8')
const helpOf = (...command) => execFileSync(process.execPath, ['bin/inlet.js', ...command, '--help']).toString()
const namesIn = (text, pattern) => [...new Set(text.match(pattern))].sort()

test('the page has the commands and options that --help has, and no others', () => {
  const commands = namesIn(helpOf().split('Commands:')[1], /(?<=^ {2})(?!help\b)[a-z][a-z-]+/gm)
  expect(namesIn(page, /(?<=^\| `inlet )[a-z-]+/gm)).toEqual(commands)
  const help = commands.map((command) => helpOf(command)).join('\n')
  expect(namesIn(page, /--[a-z][a-z-]+/g)).toEqual(namesIn(help, /--[a-z][a-z-]+/g))
})
