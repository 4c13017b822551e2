import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { format } from 'prettier';
import Prism from 'prismjs';
import loadLanguages from 'prismjs/components/index.js';
import { defineConfig, type Plugin } from 'vite';
import type { Listing, Token } from './ui/listing.js';

const SUFFIX = '?listing';
/** What fits the panel beside the stage. */
const COLUMNS = 64;

function flatten(stream: Prism.TokenStream, kind = ''): Token[] {
  if (typeof stream === 'string') return [[kind, stream]];
  return Array.isArray(stream) ? stream.flatMap((part) => flatten(part, kind)) : flatten(stream.content, stream.type);
}

async function listingOf(source: string): Promise<Listing> {
  const narrow = await format(source, { parser: 'typescript', singleQuote: true, printWidth: COLUMNS });
  // The panel is small, and the rules are what it is for.
  const code = narrow.replace(/(^import [^;]*;\n)+/m, '').trim();
  // A comment that wraps keeps its last word with its end.
  const text = code.replaceAll(' */', '\u00a0*/');
  const lines: Token[][] = [[]];
  for (const [kind, run] of flatten(Prism.tokenize(text, Prism.languages.typescript!))) {
    run.split('\n').forEach((part, i) => {
      if (i > 0) lines.push([]);
      if (part) lines.at(-1)!.push([kind, part]);
    });
  }
  return lines;
}

/** `import listing from './game.ts?listing'` gives a file as highlighted lines, less its imports, so the page carries no highlighter. */
function listings(): Plugin {
  loadLanguages(['typescript']);
  return {
    name: 'listings',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return undefined;
      const path = id.slice(0, -SUFFIX.length);
      this.addWatchFile(path);
      return `export default ${JSON.stringify(await listingOf(await readFile(path, 'utf8')))};`;
    },
  };
}

const source = fileURLToPath(new URL('../../src', import.meta.url));

export default defineConfig({
  base: './',
  plugins: [listings()],
  resolve: {
    alias: [
      { find: /^rx-combat$/, replacement: `${source}/index.ts` },
      { find: /^rx-combat\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
  build: { chunkSizeWarningLimit: 1000 },
});
