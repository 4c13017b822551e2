import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = fileURLToPath(new URL('./src', import.meta.url));
/** The folder of an unpacked release, to test in place of the source. */
const build = process.env.RX_COMBAT_BUILD;

export default defineConfig({
  resolve: {
    alias: [
      { find: /^rx-combat$/, replacement: build ? `${build}/dist/index.js` : `${source}/index.ts` },
      { find: /^rx-combat\/(\w+)$/, replacement: build ? `${build}/dist/$1.js` : `${source}/$1/index.ts` },
    ],
  },
  test: {
    include: ['marbles/**/*.spec.ts', 'test/**/*.test.ts'],
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    coverage: { include: ['src/**/*.ts'], reporter: ['text'], skipFull: true },
  },
});
