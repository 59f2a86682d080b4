/** @type {import('next').NextConfig} */
export default {
  agentRules: false,
  // An installed package may be read-only, so Next must keep its cache in memory.
  experimental: { agentUpgrade: false, isrFlushToDisk: false },
  poweredByHeader: false,
  devIndicators: false,
  // `npm run typecheck` does this, so a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Left external, these become symlinks in .next/node_modules, which `npm pack` drops.
  transpilePackages: ['pg', '@prisma/client'],
  turbopack: {
    // monaco-yaml imports this by the path that it had in older versions of Monaco.
    resolveAlias: { 'monaco-editor/esm/vs/editor/editor.worker.js': 'monaco-editor/editor/editor.worker.js' },
  },
}
