/** Starts the example server and Redis on free ports of the loopback address, and stops them again. */
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const repository = fileURLToPath(new URL('../..', import.meta.url));

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export async function until(what: string, isSo: () => boolean, seconds = 120): Promise<void> {
  for (const deadline = performance.now() + 1000 * seconds; !isSo(); await sleep(25)) {
    if (performance.now() > deadline) throw new Error(`After ${seconds} seconds, it is still not so that ${what}.`);
  }
}

export interface Started {
  readonly child: ChildProcess;
  readonly port: number;
  output: string;
}

const isRunning = ({ exitCode, signalCode }: ChildProcess): boolean => exitCode === null && signalCode === null;

export class Servers {
  readonly #started: Started[] = [];

  /** Returns its URL. */
  async startRedis(program = 'redis-server'): Promise<string> {
    const args = (port: number) => ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--dir', tmpdir()];
    return `redis://127.0.0.1:${(await this.#start(program, args, 'Ready to accept connections')).port}`;
  }

  /** The process answers any message with the processor time that it has used. */
  startServer(...flags: string[]): Promise<Started> {
    const meter = 'data:text/javascript,process.on("message", () => process.send(process.cpuUsage()))';
    const main = ['--import', 'tsx', '--import', meter, 'examples/server/main.ts'];
    return this.#start(process.execPath, (port) => [...main, '--port', `${port}`, ...flags], 'open at');
  }

  /** All that they have printed. */
  get output(): string {
    return this.#started.map(({ output }) => output).join('');
  }

  async stop(): Promise<void> {
    const running = this.#started.map(({ child }) => child).filter(isRunning);
    await Promise.all(running.map((child) => (child.kill('SIGKILL'), once(child, 'exit'))));
  }

  async #start(program: string, argsFor: (port: number) => string[], ready: string): Promise<Started> {
    const port = await freePort();
    // Colyseus gives up on another process after two seconds, which a busy machine can take.
    const env = { ...process.env, COLYSEUS_PRESENCE_SHORT_TIMEOUT: '10000' };
    const child = spawn(program, argsFor(port), { cwd: repository, env, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
    const started = { child, port, output: '' };
    await once(child, 'spawn');
    this.#started.push(started);
    for (const stream of [child.stdout!, child.stderr!]) stream.on('data', (chunk) => (started.output += chunk));
    await until(`${program} has started`, () => started.output.includes(ready) || !isRunning(child));
    if (!isRunning(child)) throw new Error(`${program} stopped: ${started.output}`);
    return started;
  }
}

export function cpuMsOf({ child }: Started): Promise<number> {
  return new Promise((resolve) => {
    child.on('message', function hear({ user, system = 0 }: Partial<NodeJS.CpuUsage>) {
      // Colyseus reports to process managers on this channel too.
      if (user === undefined) return;
      child.off('message', hear);
      resolve((user + system) / 1000);
    });
    child.send('usage');
  });
}
