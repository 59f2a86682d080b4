// Monaco, with its workers served by Inlet itself, and the source's schema for completion and hover help.
import * as monaco from 'monaco-editor/editor'
import 'monaco-editor/features/register.all'
import 'monaco-editor/languages/definitions/yaml/register'
import { configureMonacoYaml, type JSONSchema } from 'monaco-yaml'
import { sourceJsonSchema } from '@/lib/model/json-schema'

export { monaco }

self.MonacoEnvironment = {
  getWorker: () => new Worker(new URL('./editor.worker.js', import.meta.url), { type: 'module' }),
}

/** monaco-yaml asks for its worker in a way that Monaco has dropped. */
function createWebWorker({ createData }: { createData: unknown }) {
  const worker = new Worker(new URL('./yaml.worker.js', import.meta.url), { type: 'module' })
  worker.postMessage('ignore')
  worker.postMessage(createData)
  return monaco.editor.createWebWorker({ worker })
}

const schema = sourceJsonSchema() as JSONSchema

configureMonacoYaml({ ...monaco, editor: { ...monaco.editor, createWebWorker } } as never, {
  enableSchemaRequest: false,
  // Inlet's own checks know more, and word it as everywhere else.
  validate: false,
  hoverSchemaSource: false,
  format: { enable: false },
  schemas: [{ uri: 'inmemory://inlet/source.json', fileMatch: ['*.yaml'], schema }],
})

/** Gives Monaco the colours that the page has now. */
export function followTheme(): void {
  const probe = document.body.appendChild(document.createElement('span'))
  function colour(token: string): string {
    probe.style.color = `var(--color-${token})`
    const channels = getComputedStyle(probe).color.match(/\d+/g)?.slice(0, 3) ?? []
    return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`
  }
  const tokens = { '': 'ink', type: 'accent', string: 'ink', number: 'number', keyword: 'keyword', comment: 'faint' }
  const parts = {
    'editor.background': 'surface',
    'editor.foreground': 'ink',
    'editor.lineHighlightBackground': 'canvas',
    'editor.inactiveSelectionBackground': 'wash',
    'editor.hoverHighlightBackground': 'wash',
    'editor.snippetTabstopHighlightBackground': 'wash',
    'editorLineNumber.foreground': 'faint',
    'editorLineNumber.activeForeground': 'ink',
    'editorIndentGuide.background1': 'line',
    'editorError.foreground': 'bad',
    'editorWidget.background': 'raised',
    'editorWidget.border': 'edge',
    'editorSuggestWidget.selectedBackground': 'accent-wash',
    'editorSuggestWidget.selectedForeground': 'ink',
    'editorSuggestWidget.selectedIconForeground': 'ink',
    'editorSuggestWidget.highlightForeground': 'accent',
    'editorSuggestWidget.focusHighlightForeground': 'accent',
    focusBorder: 'accent',
  }
  monaco.editor.defineTheme('inlet', {
    base: colour('surface') < colour('ink') ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(tokens).map(([token, name]) => ({ token, foreground: colour(name) })),
    colors: Object.fromEntries(Object.entries(parts).map(([part, name]) => [part, colour(name)])),
  })
  monaco.editor.setTheme('inlet')
  probe.remove()
}

export const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: 'Source YAML',
  automaticLayout: true,
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 12,
  lineHeight: 20,
  lineNumbersMinChars: 4,
  padding: { top: 12, bottom: 12 },
  stickyScroll: { enabled: false },
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 8, horizontalScrollbarSize: 8, useShadows: false },
  overviewRulerBorder: false,
  fixedOverflowWidgets: true,
  quickSuggestions: { other: true, strings: true },
  wordBasedSuggestions: 'off',
  // Its shading leaves keys with too little contrast.
  occurrencesHighlight: 'off',
  links: false,
  pasteAs: { enabled: false },
}
