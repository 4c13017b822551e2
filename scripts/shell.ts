/** Runs command lines as a reader of the docs would type them. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';

const env = { ...process.env, NO_COLOR: '1' };

/** How long a server may take to start, or a page to answer its keys, in milliseconds. */
export const PATIENCE = 120_000;

/** @throws If the command fails, with all that it printed. */
export function run(command: string, cwd: string): { printed: string; warnings: string } {
  console.log(`$ ${command}`);
  const { status, stdout, stderr } = spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} failed:\n${stdout}${stderr}`);
  return { printed: stdout.trim(), warnings: stderr };
}

export interface Running {
  /** The part of its output that showed it to be ready. */
  readonly ready: string;
  stop(): Promise<void>;
}

/** Starts a server, and waits until it prints that it is ready. @throws If it ends first. */
export async function start(command: string, cwd: string, isReady: RegExp): Promise<Running> {
  console.log(`$ ${command} &`);
  // In a process group of its own, so that stopping it also stops what npx starts.
  const child = spawn(command, { cwd, env, shell: true, detached: true });
  const closed = once(child, 'close');
  const end = (): void => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!);
  };
  const timer = setTimeout(end, PATIENCE);
  let output = '';
  const ready = await new Promise<string>((resolve, reject) => {
    child.stderr.on('data', (text) => (output += text));
    child.stdout.on('data', (text) => {
      const found = isReady.exec((output += text));
      if (found) resolve(found[0]);
    });
    void closed.then(() => reject(new Error(`${command} never printed ${isReady}:\n${output}`)));
  }).finally(() => clearTimeout(timer));
  return {
    ready,
    async stop() {
      end();
      await closed;
    },
  };
}
