/** A player with no screen: it joins a raid, runs at the ogre and prints what happens. */
import { Client } from 'colyseus.js';
import { kits, type Intent } from '../raid/party';
import type { RaidState } from './state';

const url = process.argv[2] ?? 'ws://127.0.0.1:2567';
const room = await new Client(url).joinOrCreate<RaidState>('raid').catch((error: Error) => {
  console.error(`Could not join at ${url}: ${error.message || 'no answer.'} Start the server with npm run server.`);
  process.exit(1);
});

room.onStateChange(({ seats, fighters }) => {
  const id = seats.get(room.sessionId) ?? '';
  const [me, ogre, ability] = [fighters.get(id), fighters.get('ogre'), kits.get(id)?.[0]];
  if (!me || !ogre || !ability) return;
  const [x, y] = [ogre.x - me.x, ogre.y - me.y];
  const isNear = Math.hypot(x, y) < 0.8 * Number(ability.range);
  const target = ability.target === 'ally' ? 'tank' : 'ogre';
  const intent: Intent = isNear ? { move: [0, 0], ability: ability.name, target } : { move: [x, y] };
  room.send('intent', intent);
});
room.onMessage('event', ({ tick, kind, entity, target }: Record<string, unknown>) => {
  if (kind === 'death') console.log(`${tick}: ${entity} dies`);
  if (kind === 'aggro') console.log(`${tick}: ${entity} turns on ${target ?? 'nobody'}`);
});
room.onMessage('over', ({ tick, outcome }: Record<string, unknown>) =>
  console.log(`${tick}: the raid is over: ${outcome}`),
);
