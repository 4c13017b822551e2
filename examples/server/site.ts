/** The arena's page, bundled in memory as the server starts. */
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

/** By path, a content type and a body. */
export type Site = ReadonlyMap<string, readonly [type: string, body: Uint8Array]>;

const inArena = (file: string): string => fileURLToPath(new URL(`../arena/${file}`, import.meta.url));

export async function buildSite(): Promise<Site> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({ entryPoints: [inArena('page.ts')], bundle: true, format: 'esm', write: false });
  return new Map([
    ['/', ['text/html', await readFile(inArena('index.html'))]],
    ['/page.css', ['text/css', await readFile(inArena('page.css'))]],
    ['/page.js', ['text/javascript', outputFiles[0]!.contents]],
  ]);
}
