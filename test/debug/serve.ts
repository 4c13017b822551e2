import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** Its rules for bare elements would wreck a tool that let them in. */
const PAGE = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<style>
  body { margin: 0; height: 100vh; display: grid; grid-template: minmax(0, 1fr) 340px / minmax(0, 1fr); }
  body { font: italic 30px serif; letter-spacing: 3px; text-transform: uppercase; }
  main { min-height: 0; }
  canvas { display: block; width: 100%; height: 100%; background: #1a1f2b; }
  button { background: lime !important; }
</style>
<main><canvas></canvas></main><footer></footer><script src="/page.js"></script>`;

/** Serves page.ts on loopback, where a page may use the clipboard. */
export async function serve(): Promise<{ url: string; close(): void }> {
  const built = await build({
    configFile: false,
    logLevel: 'silent',
    define: { 'process.env.NODE_ENV': '"production"' },
    resolve: {
      alias: [
        { find: /^rx-combat$/, replacement: path('../../src/index.ts') },
        { find: 'rx-combat/debug', replacement: path('../../src/debug/index.ts') },
      ],
    },
    build: { write: false, minify: false, lib: { entry: path('page.ts'), formats: ['iife'], name: 'page' } },
  });
  const [{ output }] = built as unknown as [{ output: [{ code: string }] }];
  const server = createServer(({ url }, response) => {
    const isScript = url === '/page.js';
    response.setHeader('content-type', isScript ? 'text/javascript; charset=utf-8' : 'text/html');
    response.end(isScript ? output[0].code : PAGE);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close: () => server.close() };
}
