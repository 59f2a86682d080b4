/** What may stand before `curl` on its line: a prompt, and variables that are set for it. */
export const COMMAND =
  /^(?:[^\S\n]*(?:[$%>❯]|(?:PS )?[A-Z]:\\[^>\n]*>|PS>))?[^\S\n]*(?:[A-Z_]+=\S* +)*(?=curl(?:\.exe)?\s)/im

export function isCurlCommand(text: string): boolean {
  const start = text.slice(0, 10_000)
  const at = start.search(COMMAND)
  // Another tool's file may quote a command in a description.
  return at >= 0 && !/^\s*[{<]|^ *["']?[\w-]+["']?: *\S/m.test(start.slice(0, at))
}
