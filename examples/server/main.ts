/** The raid and the arena on an authoritative Colyseus server. docs/server.md is its manual. */
import { mkdir } from 'node:fs/promises';
import { matchMaker } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { ArenaRoom } from './arena-room';
import { MAX_FRAME_BYTES } from './frames';
import { createHttpServer, GuardedServer } from './http';
import { RaidRoom } from './room';
import { readSettings } from './settings';
import { buildSite } from './site';

const { host, port, address, publicAddress, redis, replays, seconds, rooms, page } = readSettings();
const site = page ? await buildSite() : undefined;

/** The process with the fewest rooms. Chance breaks ties, or a burst of new rooms would all land on one. */
async function leastBusyProcess(): Promise<string> {
  const processes = await matchMaker.stats.fetchAll();
  const fewest = Math.min(...processes.map(({ roomCount }) => roomCount));
  const idlest = processes.filter(({ roomCount }) => roomCount === fewest && roomCount < rooms);
  const chosen = idlest[Math.floor(Math.random() * idlest.length)];
  if (!chosen) throw new Error('Every server is full. Try again later.');
  return chosen.processId;
}

const server = new GuardedServer({
  transport: new WebSocketTransport({ server: createHttpServer(site), maxPayload: MAX_FRAME_BYTES }),
  presence: redis ? new RedisPresence(redis) : undefined,
  driver: redis ? new RedisDriver(redis) : undefined,
  publicAddress,
  selectProcessIdToCreateRoom: leastBusyProcess,
  greet: false,
});
// These settings win over any options that a client sends.
server.define('raid', RaidRoom, { seconds, replays });
server.define('arena', ArenaRoom, { seconds, replays, fog: false });
server.define('fog', ArenaRoom, { seconds, replays, fog: true });

try {
  if (replays !== null) await mkdir(replays, { recursive: true });
  await server.listen(port, host);
  console.log(`The raid is open at ws://${address}`);
  if (site) console.log(`Play the arena at http://${address}`);
} catch (error) {
  const advice = redis ? 'Is the port free, and is Redis running?' : 'Is the port free?';
  console.error(`The server could not start: ${error instanceof Error ? error.message : error} ${advice}`);
  process.exit(1);
}
