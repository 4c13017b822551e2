/** The playground as it is published: built, and served as plain files. */
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { preview } from 'vite';

export const repository = fileURLToPath(new URL('../../..', import.meta.url));

export interface Site {
  readonly url: string;
  close(): Promise<void>;
}

/** Vite allows one build of a project at a time, and several test files need one. So each waits its turn. */
async function build(outDir: string): Promise<void> {
  try {
    await promisify(execFile)('npm', ['run', 'playground:build', '--', '--outDir', outDir], {
      cwd: repository,
      env: { ...process.env, NODE_ENV: 'production' },
    });
  } catch (error) {
    if (!String(error).includes('Found another Vite build process')) throw error;
    await setTimeout(500 + Math.random() * 1500);
    await build(outDir);
  }
}

export async function serveSite(): Promise<Site> {
  const outDir = await mkdtemp(join(tmpdir(), 'playground-'));
  await build(outDir);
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
