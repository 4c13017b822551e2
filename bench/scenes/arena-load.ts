/**
 * Fills two server processes that share a Redis with rooms of eight, measures them, and then kills one.
 *
 * Its players speak the protocol and press buttons, but simulate nothing, or they would need many times the servers'
 * processor time. One more client for each process is a real one, which watches and checks the host's hashes.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type Room } from 'colyseus.js';
import { playIn } from '../../examples/arena/connection';
import { PACKET, SEATS, type Pad } from '../../examples/arena/rules';
import { createTicker } from '../../examples/arena/ticker';
import { seeded } from '../measure';
import { createPuppet } from './puppet';
import { cpuMsOf, Servers, until, type Started } from './servers';

/** Runs about, shooting or slashing most of the time. Its input changes five times a second. */
function createPlayer(room: Room, seed: number) {
  const padOn = (tick: number): Pad => {
    const random = seeded(seed * 100_003 + Math.floor((tick + seed) / 12));
    const pick = <T>(...items: T[]): T => items[Math.floor(random() * items.length)]!;
    const use = pick<Pad['use']>('shoot', 'shoot', 'slash', undefined);
    return { x: pick(-1, 0, 1), y: pick(-1, 0, 1), aim: Math.floor(360 * random()), use };
  };
  const player = createPuppet(padOn, (packet) => room.connection.isOpen && room.sendBytes(PACKET, packet));
  room.onMessage(PACKET, player.receive);
  return player;
}

export interface LoadOptions {
  /** For each process. */
  readonly rooms: number;
  readonly seconds: number;
  readonly room?: 'arena' | 'fog';
}

export async function runLoad({ rooms, seconds, room: kind = 'arena' }: LoadOptions) {
  const servers = new Servers();
  const steppers: (() => void)[] = [];
  const advance = createTicker(() => steppers.forEach((step) => step()));
  let last = performance.now();
  const clock = setInterval(() => advance(-last + (last = performance.now())), 16);
  try {
    const redis = await servers.startRedis();
    const start = () => servers.startServer('--redis', redis, '--rooms', `${rooms + 1}`);
    const [kept, killed] = [await start(), await start()];
    const doors = [kept, killed].map(({ port }) => new Client(`ws://127.0.0.1:${port}`));
    const isOn = ({ port }: Started, room: Room): boolean => {
      const { ws } = room.connection.transport as unknown as { ws: { url: string } };
      return new URL(ws.url).port === `${port}`;
    };

    let seeds = 0;
    async function fill(room: Room) {
      const match = { room, isOpen: true, players: [createPlayer(room, ++seeds)] };
      room.onLeave(() => (match.isOpen = false));
      for (let seat = 1; seat < SEATS; seat++) {
        // Either process will do: it sends the client on to the one that has the room.
        match.players.push(createPlayer(await doors[seat % 2]!.joinById(room.roomId), ++seeds));
      }
      return match;
    }
    const matches: Awaited<ReturnType<typeof fill>>[] = [];
    while (matches.length < 2 * rooms) {
      const openedAt = performance.now();
      matches.push(await fill(await doors[0]!.create(kind)));
      // A process reports its rooms a second late, and a new room goes to the one that reports fewer.
      await sleep(Math.max(0, openedAt + 1200 - performance.now()));
    }
    const matchesOn = (server: Started) => matches.filter(({ room }) => isOn(server, room));
    const watchers = [];
    for (const server of [kept, killed]) {
      const [first] = matchesOn(server);
      if (!first) throw new Error('Every room went to one process.');
      const { client } = playIn(await doors[0]!.joinById(first.room.roomId, { spectator: true }), {
        lagMs: 0,
        loss: 0,
      });
      const watcher = { client, resyncs: 0 };
      client.status$.subscribe(({ status }) => status === 'resyncing' && watcher.resyncs++);
      steppers.push(() => client.step());
      watchers.push(watcher);
      await until('a spectator is watching', () => client.status === 'playing');
    }

    // Only now, since a request to a process that is overloaded times out.
    for (const { players } of matches) steppers.push(...players.map(({ step }) => step));

    async function measure(server: Started) {
      const own = matchesOn(server);
      const read = async () => ({
        cpuMs: await cpuMsOf(server),
        ms: performance.now(),
        ticks: own.map(({ players }) => players[0]!.hostTick),
      });
      const before = await read();
      await sleep(1000 * seconds);
      const after = await read();
      const ticks = after.ticks.map((tick, i) => tick - before.ticks[i]!);
      const msPerTick = (after.cpuMs - before.cpuMs) / ticks.reduce((sum, count) => sum + count, 0);
      return {
        rooms: own.filter(({ isOpen }) => isOpen).length,
        /** Of the slowest room. */
        ticksPerSecond: (1000 * Math.min(...ticks)) / (after.ms - before.ms),
        /** All of the process's time, sockets and garbage collection included, for one tick of one room. */
        msPerTick,
        roomsPerCore: 1000 / 60 / msPerTick,
      };
    }
    // This lets the code be compiled.
    await sleep(1000 * Math.min(seconds, 10));
    const together = await Promise.all([kept, killed].map(measure));

    killed.child.kill('SIGKILL');
    await until("the killed process's rooms have closed", () => matchesOn(killed).every(({ isOpen }) => !isOpen));
    const watcher = watchers[0]!;
    const confirmedBefore = watcher.client.confirmedTick;
    const alone = await measure(kept);
    const { status, confirmedTick, confirmedSnapshot } = watcher.client;
    const fighters = confirmedSnapshot.entities({ tags: ['fighter'] });
    steppers.length = 0;
    // Colyseus tries the process that is gone until one such request times out, and a client gives up sooner than that.
    const deadline = performance.now() + 60_000;
    const open = (): Promise<Room> =>
      doors[0]!.create(kind).catch((error: unknown) => {
        if (performance.now() > deadline) throw error;
        return sleep(500).then(open);
      });
    const opensRooms = isOn(kept, await open());
    return {
      together,
      alone,
      opensRooms,
      watcher: {
        status,
        resyncs: watcher.resyncs,
        confirmedSince: confirmedTick - confirmedBefore,
        fighters: fighters.length,
        moving: fighters.filter(({ velocity }) => velocity.some(Boolean)).length,
      },
    };
  } catch (error) {
    console.error(servers.output);
    throw error;
  } finally {
    clearInterval(clock);
    await servers.stop();
  }
}
