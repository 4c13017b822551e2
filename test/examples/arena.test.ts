import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, type Room } from 'colyseus.js';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { replay } from 'rx-combat/netcode';
import { runLoad } from '../../bench/scenes/arena-load';
import { Servers, until, type Started } from '../../bench/scenes/servers';
import { playIn } from '../../examples/arena/connection';
import { createArena, PACKET, scores, type Pad } from '../../examples/arena/rules';
import { chromiumPath, launchChromium } from '../support/chromium';
import { findProgram } from '../support/programs';

vi.setConfig({ testTimeout: 400_000, hookTimeout: 150_000 });

const folder = mkdtempSync(join(tmpdir(), 'rx-combat-arena-'));
const servers = new Servers();
const timers: NodeJS.Timeout[] = [];
const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, { timeout: 120_000, interval: 100 });
let server: Started;
let colyseus: Client;

beforeAll(async () => {
  server = await servers.startServer();
  colyseus = new Client(`ws://127.0.0.1:${server.port}`);
});

afterAll(async () => {
  timers.forEach(clearInterval);
  await servers.stop();
  rmSync(folder, { recursive: true });
});

async function seated(joining: Promise<Room>, pad?: Pad) {
  const room = await joining;
  const { client } = playIn(room, { lagMs: 0, loss: 0 });
  const stepping = setInterval(() => client.step(pad), 16);
  timers.push(stepping);
  room.onMessage('over', () => {});
  const closed = new Promise<number>((resolve) => room.onLeave((code) => (clearInterval(stepping), resolve(code))));
  await until('it is playing', () => client.status === 'playing');
  return { room, client, closed, fighters: () => client.confirmedSnapshot.ids({ tags: ['fighter'] }) };
}

test('a ninth player gets another room, or watches the full one', async () => {
  const first = await seated(colyseus.create('arena'));
  const { roomId } = first.room;
  const deaf = (room: Room) => (room.onMessage('*', () => {}), room);
  const others = await Promise.all(Array.from({ length: 7 }, () => colyseus.joinById(roomId).then(deaf)));
  await eventually(() => expect(first.fighters()).toHaveLength(8));
  const [elsewhere, watcher] = [await seated(colyseus.joinOrCreate('arena')), await seated(colyseus.joinById(roomId))];
  expect(elsewhere.room.roomId).not.toBe(roomId);
  expect(watcher.fighters()).toEqual(first.fighters());
  await others.pop()!.leave();
  await eventually(() => expect(watcher.fighters()).toHaveLength(7));
  await Promise.all([first.room, elsewhere.room, watcher.room, ...others].map((room) => room.leave()));
});

test('a client that breaks a limit loses its fighter, and the match goes on', async () => {
  const good = await seated(colyseus.create('arena'));
  const offences: [number, (room: Room) => void][] = [
    [4400, (room) => room.send('intent', {})],
    [4400, (room) => room.connection.send(new Uint8Array([17, 0xdb, 0xff]))],
    [4429, (room) => Array.from({ length: 2000 }, () => room.sendBytes(PACKET, new Uint8Array(9)))],
  ];
  for (const [code, offend] of offences) {
    const bad = await seated(colyseus.joinById(good.room.roomId), { x: 'left', aim: [] } as never);
    await eventually(() => expect(good.fighters()).toHaveLength(2));
    offend(bad.room);
    expect(await bad.closed).toBe(code);
    await eventually(() => expect(good.fighters()).toHaveLength(1));
  }
  await good.room.leave();
});

test('in fog a wall hides a fighter, but not its score, and a spectator sees both', async () => {
  const west = await seated(colyseus.create('fog'));
  const east = await seated(colyseus.joinById(west.room.roomId));
  const watcher = await seated(colyseus.joinById(west.room.roomId, { spectator: true }));
  await eventually(() => expect(west.client.confirmedSnapshot.rows(scores)).toHaveLength(2));
  expect([west.fighters(), watcher.fighters().length]).toEqual([[west.room.sessionId], 2]);
  await Promise.all([west, east, watcher].map(({ room }) => room.leave()));
});

test.skipIf(!chromiumPath)(
  "two browsers play, a third joins late, one reloads and gets its fighter back, and all confirm the host's hash",
  async () => {
    const own = await servers.startServer('--page', '--replays', folder);
    const browsers = await Promise.all([launchChromium(), launchChromium()]);
    const errors: string[] = [];
    const open = async (browser: number, query = '') => {
      const page = await browsers[browser]!.newPage({ viewport: { width: 1200, height: 680 } });
      page.setDefaultTimeout(120_000);
      page.on('pageerror', (error) => errors.push(error.message));
      await page.goto(`http://127.0.0.1:${own.port}/${query}`);
      return page;
    };
    const nameOn = (page: Page) => page.locator('#scores .own').evaluate((row) => row.firstChild!.textContent);
    const confirmedOn = async (page: Page) => {
      const [, tick, hash] = /tick (\d+), (\w+)/.exec((await page.textContent('#confirmed'))!) ?? [];
      return { tick: Number(tick ?? 0), hash };
    };
    const passTicks = async (page: Page, ticks: number) => {
      const { tick } = await confirmedOn(page);
      await eventually(async () => expect((await confirmedOn(page)).tick).toBeGreaterThan(tick + ticks));
    };
    try {
      const ann = await open(0);
      expect(await nameOn(ann)).toBe('Coral (you)');
      const bob = await open(1);
      expect(await nameOn(bob)).toBe('Sky (you)');
      await ann.locator('#lag').fill('150');
      await ann.locator('#loss').fill('10');
      await ann.mouse.move(800, 150);
      await ann.mouse.down();
      for (const page of [ann, bob]) await page.keyboard.down('w');
      await eventually(async () => expect(await bob.textContent('#rollbacks')).not.toMatch(/up to 0 ticks/));
      await passTicks(ann, 120);

      const invite = (await ann.getAttribute('#invite', 'href'))!;
      const cy = await open(1, invite);
      expect(await nameOn(cy)).toBe('Lime (you)');
      await bob.reload();
      expect(await nameOn(bob)).toBe('Sky (you)');
      await bob.keyboard.down('a');
      await passTicks(bob, 180);
      const pages = [ann, bob, cy];
      for (const page of pages) await eventually(async () => expect(await page.locator('#scores li').count()).toBe(3));
      const shown = await Promise.all(pages.map(confirmedOn));
      if (process.env.SCREENSHOTS) await ann.screenshot({ path: join(process.env.SCREENSHOTS, 'arena.png') });

      own.child.kill('SIGTERM');
      const roomId = new URLSearchParams(invite).get('room')!;
      await until('the room has closed', () => own.output.includes(`Room ${roomId} closed`));
      await eventually(async () => expect(await cy.textContent('#notice')).toContain('the server is stopping'));
      const world = createArena();
      const spawned = new Set<string>();
      world.spawn$.subscribe(({ entity, state }) => state.tags.includes('fighter') && spawned.add(entity));
      const headings = new Set<string>();
      world.snapshot$.subscribe((snapshot) => {
        const [sky] = snapshot.rows(scores).find(([, { seat }]) => seat === 1) ?? [];
        if (sky) headings.add(snapshot.get(sky)!.velocity.join());
      });
      const played = replay(world, readFileSync(join(folder, `${roomId}.json`), 'utf8'));
      for (const { tick, hash } of shown) {
        played.seek(tick);
        expect(world.snapshot.hash()).toBe(hash);
      }
      // One fighter went north before the reload, and west after it.
      expect([...headings]).toEqual(expect.arrayContaining(['0,-170', '-170,0']));
      expect([spawned.size, errors]).toEqual([3, []]);
    } finally {
      await Promise.all(browsers.map((browser) => browser.close()));
    }
  },
);

test.skipIf(!findProgram('redis-server'))("losing one of two processes leaves the other's rooms playing", async () => {
  const { together, alone, opensRooms, watcher } = await runLoad({ rooms: 1, seconds: 2 });
  expect([together.map(({ rooms }) => rooms), alone.rooms, opensRooms]).toEqual([[1, 1], 1, true]);
  expect(watcher).toMatchObject({ status: 'playing', fighters: 8 });
  expect(Math.min(watcher.confirmedSince, alone.ticksPerSecond, alone.roomsPerCore)).toBeGreaterThan(0);
});
