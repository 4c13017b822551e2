import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { METHODS } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, type Room } from 'colyseus.js';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { createWorld } from 'rx-combat';
import { replay } from 'rx-combat/netcode';
import { freePort } from '../../bench/scenes/servers';
import { options } from '../../examples/raid/game';
import type { RaidState } from '../../examples/server/state';
import { findProgram } from '../support/programs';

const redisServer = findProgram('redis-server');
const folder = mkdtempSync(join(tmpdir(), 'rx-combat-server-'));
const INTENT = [13, 0xa6, ...Buffer.from('intent')];
const children: { child: ChildProcess; output: string }[] = [];
const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 90_000, interval: 25 });

function start(program: string, args: string[]) {
  // Colyseus gives up on another process after two seconds, which a busy machine can take.
  const child = spawn(program, args, { env: { ...process.env, COLYSEUS_PRESENCE_SHORT_TIMEOUT: '60000' } });
  const started = { child, output: '' };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (started.output += chunk));
  children.push(started);
  return started;
}

/** The heap is small, so that a message which takes much memory fails a test and spares the machine. */
function run(file: string, ...args: string[]) {
  const faults = file === 'main.ts' ? ['--import', './test/examples/server-faults.ts'] : [];
  const flags = ['--max-old-space-size=192', '--import', 'tsx', ...faults];
  return start(process.execPath, [...flags, `examples/server/${file}`, ...args]);
}

/** The status of the answer to some raw HTTP, or `undefined` if there is none. */
async function statusOf(port: number, request: string): Promise<number | undefined> {
  const socket = connect(port, '127.0.0.1').setTimeout(20_000, () => socket.destroy());
  socket.write(request);
  for await (const chunk of socket) return Number(String(chunk).split(' ')[1]);
}

async function startServer(...args: string[]) {
  const port = await freePort();
  const started = run('main.ts', '--port', `${port}`, '--replays', folder, ...args);
  const url = `ws://127.0.0.1:${port}`;
  await eventually(() => expect(started.output).toContain(`open at ${url}`));
  return Object.assign(started, { port, url, client: new Client(url) });
}

async function seated(joining: Promise<Room<RaidState>>) {
  const room = await joining;
  const closed = new Promise<number>((resolve) => room.onLeave(resolve));
  room.onMessage('*', () => {});
  await eventually(() => expect(room.state.seats.has(room.sessionId)).toBe(true));
  const id = room.state.seats.get(room.sessionId)!;
  const ticksPass = async (ticks: number) => {
    const until = room.state.tick + ticks;
    await eventually(() => expect(room.state.tick).toBeGreaterThan(until));
  };
  return { room, id, closed, ticksPass, me: () => room.state.fighters.get(id)! };
}

/** Waits for the room to close, and plays its recording here. */
async function expectReplayToMatch(roomId: string, output: () => string) {
  const closing = new RegExp(`Room ${roomId} closed at tick (\\d+) with hash (\\w+)`);
  await eventually(() => expect(output()).toMatch(closing));
  const [, tick, hash] = closing.exec(output())!;
  const world = createWorld(options);
  expect(replay(world, readFileSync(join(folder, `${roomId}.json`), 'utf8')).verify()).toBeUndefined();
  expect([world.tick, world.snapshot.hash()]).toEqual([Number(tick), hash]);
  return world.snapshot;
}

beforeEach(({ onTestFailed }) => onTestFailed(() => children.forEach(({ output }) => console.log(output))));

afterAll(async () => {
  const running = children
    .map(({ child }) => child)
    .filter((child) => child.exitCode === null && child.signalCode === null);
  await Promise.all(running.map((child) => (child.kill('SIGKILL'), once(child, 'exit'))));
  rmSync(folder, { recursive: true });
});

describe('one server, with no other service,', () => {
  let server: Awaited<ReturnType<typeof startServer>>;
  beforeAll(async () => void (server = await startServer('--rooms', '1')));

  test('obeys intents, and drops a client that sends anything else without disturbing the others', async () => {
    const good = await seated(server.client.joinOrCreate('raid', { seconds: 1 }));
    const frame = (room: Room, ...bytes: number[]) => room.connection.send(new Uint8Array(bytes));
    const offences: [number, (room: Room) => void][] = [
      [4400, (room) => room.send('intent', { type: 'damage', target: 'ogre', amount: 9999 })],
      [4400, (room) => room.send('intent', { move: [NaN, 0] })],
      [4400, (room) => room.send('intent', { move: [1, 2, 3] })],
      [4400, (room) => room.send('intent', { ability: ['bash'] })],
      [4400, (room) => room.send('intent', null)],
      [4400, (room) => room.send('x'.repeat(200))],
      [4400, (room) => frame(room, 13, 0xdb, 0xff)],
      [4002, (room) => frame(room, ...INTENT, 0x85)],
      [4002, (room) => frame(room, ...INTENT, ...Array(12).fill([0xdd, 0x01, 0xff, 0xff, 0xff]).flat())],
      [4400, (room) => room.send('intent', { move: new Date() })],
      [1009, (room) => room.send('intent', { target: 'x'.repeat(300) })],
      [4429, (room) => Array.from({ length: 2000 }, () => room.send('intent', {}))],
    ];
    for (const [code, offend] of offences) {
      const bad = await seated(server.client.joinById(good.room.roomId));
      offend(bad.room);
      expect(await bad.closed, String(offend)).toBe(code);
      await eventually(() => expect(good.room.state.seats.size).toBe(1));
    }
    await expect(server.client.joinOrCreate('raid', { padding: 'x'.repeat(300) })).rejects.toThrow();
    await expect(server.client.create('raid')).rejects.toThrow('Every server is full');

    // Whatever the length of its move, and with an ability that is not its own.
    const [from, since] = [good.me().x, good.room.state.tick];
    good.room.send('intent', { move: [-1e6, 0], ability: 'bolt', target: '__proto__' });
    await eventually(() => expect(good.me().x).toBeLessThan(from - 10));
    expect(from - good.me().x).toBeLessThanOrEqual(((good.room.state.tick - since) * 140) / 60 + 1e-3);
    await good.ticksPass(60);
    await good.room.leave();
    const last = await expectReplayToMatch(good.room.roomId, () => server.output);
    expect(last.get('tank')!.position[0]).toBeLessThan(from - 10);
  });

  test('plays with the example client until the time is up', async () => {
    const brief = await startServer('--seconds', '2');
    const player = run('client.ts', brief.url);
    expect([await once(player.child, 'close'), player.output]).toEqual([
      [0, null],
      expect.stringContaining('120: the raid is over: out of time'),
    ]);
    const roomId = await eventually(() => /Room (\S+) closed/.exec(brief.output)![1]!);
    expect((await expectReplayToMatch(roomId, () => brief.output)).tick).toBe(120);
  });

  test('answers every HTTP method on every path', async () => {
    const ask = (method: string, path: string, rest = '\r\n') =>
      statusOf(server.port, `${method} ${path} HTTP/1.1\r\nHost: localhost\r\n${rest}`);
    for (const method of METHODS) {
      const status = { GET: 404, POST: 200, OPTIONS: 204 }[method] ?? 405;
      for (const path of ['/matchmake/raid', '/matchmake', '/?/matchmake', '/matchmake/create/constructor']) {
        expect(await ask(method, path), `${method} ${path}`).toBe(status);
      }
      expect(await ask(method, '/other'), method).toBe(method === 'CONNECT' ? 405 : 404);
    }
    const post = (rest: string) => ask('POST', '/matchmake/create/raid', rest);
    expect(await post('Content-Length: 257\r\n\r\n')).toBe(413);
    expect(await post('Transfer-Encoding: chunked\r\n\r\n')).toBe(411);
    expect(await post('Content-Length: 2\r\n\r\n{')).toBe(408);
  });

  test('says what is wrong with its command line, or its port', async () => {
    const [typo, clash] = [run('main.ts', '--port', 'abc'), run('main.ts', '--port', `${server.port}`)];
    expect(await Promise.all([typo, clash].map(async ({ child }) => (await once(child, 'close'))[0]))).toEqual([2, 1]);
    expect(typo.output).toContain('--port is "abc" but must be a whole number from 1 to 65535.');
    expect(clash.output).toMatch(/could not start: .*EADDRINUSE/);
  });
});

describe('a room that ends', () => {
  let server: Awaited<ReturnType<typeof startServer>>;
  beforeAll(async () => void (server = await startServer()));

  /** The `over` message, and the tick that the client's state showed when it came. */
  const ending = (room: Room<RaidState>) =>
    new Promise((resolve) => room.onMessage('over', (over) => resolve({ ...over, shown: room.state.tick })));

  test.each(['snapshot$', 'event', 'patch', 'state'])('by a fault in its %s takes no other with it', async (fault) => {
    const bystander = await seated(server.client.create('raid'));
    const room = await server.client.create<RaidState>('raid', { fault });
    room.onMessage('event', () => {});
    const over = ending(room);
    await new Promise((resolve) => room.onLeave(resolve));
    expect(await Promise.race([over, 'no message'])).toMatchObject({ outcome: 'error' });
    await bystander.ticksPass(20);
    await eventually(() => expect(server.output).toContain(`Room ${room.roomId} failed: Error: planted in ${fault}`));
    await bystander.room.leave();
  });

  test('shows its clients the last tick before it says that it is over', async () => {
    const brief = await startServer('--seconds', '1');
    const room = await brief.client.create<RaidState>('raid');
    room.onMessage('event', () => {});
    expect(await ending(room)).toMatchObject({ outcome: 'out of time', tick: 60, shown: 60 });
  });

  test('because the server is stopped shows its clients the last tick', async () => {
    const { room, closed } = await seated(server.client.create('raid', { fault: 'rare patches' }));
    await new Promise((resolve) => setTimeout(resolve, 500));
    server.child.kill('SIGTERM');
    await closed;
    const last = await expectReplayToMatch(room.roomId, () => server.output);
    expect(last.tick).toBeGreaterThan(0);
    expect(room.state.tick).toBe(last.tick);
  });
});

test.skipIf(!redisServer)(
  'two servers that share a Redis both host rooms, clients join through either, and each recording replays to its hash',
  async () => {
    const redisPort = await freePort();
    const redis = start(redisServer!, ['--bind', '127.0.0.1', '--port', `${redisPort}`, '--save', '', '--dir', folder]);
    await eventually(() => expect(redis.output).toContain('Ready to accept connections'));
    const join = () => startServer('--redis', `redis://127.0.0.1:${redisPort}`);
    const [a, b] = [await join(), await join()];

    // Both rooms are asked of one server, and the second goes to whichever process is still empty.
    const first = await seated(a.client.create('raid'));
    // A process reports its rooms a second late.
    await first.ticksPass(150);
    const second = await seated(a.client.create('raid'));
    const parties = [];
    for (const leader of [first, second]) {
      const { roomId } = leader.room;
      const party = [leader, await seated(b.client.joinById(roomId)), await seated(a.client.joinById(roomId))];
      expect(party.map(({ id }) => id)).toEqual(['tank', 'healer', 'rogue']);
      party.forEach(({ room }, i) => room.send('intent', { move: [-1, i - 1] }));
      await eventually(() => expect(party[1]!.room.state.fighters.get('tank')!.x).toBeLessThan(60));
      parties.push(party);
    }
    await second.ticksPass(60);
    await Promise.all(parties.flat().map(({ room }) => room.leave()));

    for (const { room } of [first, second]) {
      const last = await expectReplayToMatch(room.roomId, () => a.output + b.output);
      expect(last.get('tank')!.position[0]).toBeLessThan(60);
    }
    expect([a, b].map(({ output }) => output.match(/^Room .* closed/gm)?.length)).toEqual([1, 1]);
  },
  240_000,
);
