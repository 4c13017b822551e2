/** What clients see. Colyseus sends each of them only the fields that have changed. */
import { schema } from '@colyseus/schema';
import type { Snapshot } from 'rx-combat';

const Fighter = schema({ x: 'float32', y: 'float32', health: 'float32', target: 'string', clip: 'string' });

/** `seats` has the id of each client's fighter, by session. */
export const RaidState = schema({ tick: 'uint32', fighters: { map: Fighter }, seats: { map: 'string' } });
export type RaidState = InstanceType<typeof RaidState>;

export function showSnapshot(state: RaidState, snapshot: Snapshot<2>): void {
  state.tick = snapshot.tick;
  for (const id of [...state.fighters.keys()]) if (!snapshot.has(id)) state.fighters.delete(id);
  for (const { id, position, health, target, clip } of snapshot.entities()) {
    if (!health) continue;
    const fields = {
      x: position[0],
      y: position[1],
      health: health.current,
      target: target ?? '',
      clip: clip?.name ?? '',
    };
    const fighter = state.fighters.get(id);
    if (fighter) fighter.assign(fields);
    else state.fighters.set(id, new Fighter(fields));
  }
}
