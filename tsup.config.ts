import { defineConfig } from 'tsup';

const entryPoints = ['parsers', 'testing', 'importers', 'gltf', 'navigation', 'netcode', 'rapier', 'debug'];

export default defineConfig({
  entry: { index: 'src/index.ts', ...Object.fromEntries(entryPoints.map((name) => [name, `src/${name}/index.ts`])) },
  format: ['esm', 'cjs'],
  target: 'es2022',
  // Entry points must share one copy of the core, or a snapshot from one would be a stranger to another.
  splitting: true,
  treeshake: true,
  clean: true,
  dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
});
