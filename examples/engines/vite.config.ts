/** Serves the Phaser and three.js examples against the library's source. A game that installs rx-combat needs none of it. */
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import tests from '../../vitest.config';

export default defineConfig({
  resolve: tests.resolve,
  cacheDir: fileURLToPath(new URL(`../../node_modules/.vite/engines`, import.meta.url)),
  server: { host: '127.0.0.1' },
});
