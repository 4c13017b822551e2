/** Runs a scene's module on any build of the library, so that the first release can be a peer in the same process. */
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const COMMIT = 'e83674b';
const cache = resolve('node_modules/.cache/rx-combat');

/** The first release's `dist`, built from this repository's history the first time that it is needed. */
export function firstRelease(): string {
  const folder = join(cache, COMMIT);
  if (!existsSync(join(folder, 'dist/index.js'))) {
    mkdirSync(folder, { recursive: true });
    execSync(`git archive ${COMMIT} | tar -x -C "${folder}"`);
    execSync('npx tsup --silent --no-dts', { cwd: folder });
  }
  return join(folder, 'dist');
}

let loaded = 0;

/** A module of `bench/scenes`, with its imports of `rx-combat` taken from the build in `dist`. */
export async function sceneOn<Module>(dist: string, scene: string): Promise<Module> {
  const outfile = join(cache, `scene-${process.pid}-${loaded++}.mjs`);
  const toBuild = ({ path }: { path: string }) => ({
    path: resolve(dist, `${path.split('/')[1] ?? 'index'}.js`),
    external: true,
  });
  await build({
    entryPoints: [`bench/scenes/${scene}.ts`],
    outfile,
    bundle: true,
    format: 'esm',
    external: ['rxjs'],
    plugins: [{ name: 'library', setup: (builder) => builder.onResolve({ filter: /^rx-combat/ }, toBuild) }],
  });
  return import(pathToFileURL(outfile).href) as Promise<Module>;
}
