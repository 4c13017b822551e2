/** Serves the Phaser and three.js examples against the library's source. A game that installs rx-combat needs none of it. */
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';

const repository = fileURLToPath(new URL('../..', import.meta.url));

/** Without it, starting one example would replace the bundled packages of another that is running. */
const ownCache: Plugin = {
  name: 'own-cache',
  config: ({ root = '' }) => ({ cacheDir: join(repository, 'node_modules', `.vite-${basename(root)}`) }),
};

export default defineConfig({
  plugins: [ownCache],
  resolve: { alias: { 'rx-combat': join(repository, 'src') } },
  server: { host: '127.0.0.1' },
});
