/** The playground as it is published: built, and served as plain files. */
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { preview } from 'vite';

export const repository = fileURLToPath(new URL('../../..', import.meta.url));

export interface Site {
  readonly url: string;
  close(): Promise<void>;
}

export async function serveSite(): Promise<Site> {
  const outDir = await mkdtemp(join(tmpdir(), 'playground-'));
  await promisify(execFile)('npm', ['run', 'playground:build', '--', '--outDir', outDir], {
    cwd: repository,
    env: { ...process.env, NODE_ENV: 'production' },
  });
  // Under a folder, where only relative paths work.
  const server = await preview({
    configFile: false,
    logLevel: 'silent',
    appType: 'mpa',
    base: '/some/folder/',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return {
    url: server.resolvedUrls!.local[0]!,
    async close() {
      await server.close();
      await rm(outDir, { recursive: true });
    },
  };
}
