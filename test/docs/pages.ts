import { readdirSync, readFileSync } from 'node:fs'
import GithubSlugger from 'github-slugger'
import { marked, type Token } from 'marked'

export const PAGES = [
  'README.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
]

/** Every token of a page in reading order, those inside lists and tables too. */
export function tokensOf(page: string): Token[] {
  const tokens: Token[] = []
  void marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => void tokens.push(token))
  return tokens
}

export function anchorsOf(page: string): string[] {
  const slugger = new GithubSlugger()
  return tokensOf(page).flatMap((token) => (token.type === 'heading' ? slugger.slug(token.text) : []))
}

export function linksOf(page: string): string[] {
  return tokensOf(page).flatMap((token) => (token.type === 'link' || token.type === 'image' ? token.href : []))
}

/** The code blocks of a page, each with the heading above it. */
export function blocksOf(page: string) {
  let heading = ''
  return tokensOf(page).flatMap((token) => {
    if (token.type === 'heading') heading = token.text
    return token.type === 'code' ? { page, heading, language: token.lang ?? '', text: token.text as string } : []
  })
}

export function yamlOf(page: string) {
  return blocksOf(page).filter(({ language }) => /^ya?ml$/.test(language))
}
