/** What the snapshot keeps for each projectile in flight, and how that survives a patch. */
import type { Vec } from '../../geometry';
import type { RowView } from '../../streams';
import { cmd, defineTable, type Command, type Patch, type Snapshot } from '../../world';
import type { Loadout } from './loadout';

export interface Flight extends Loadout {
  readonly projectile: string;
  readonly source: string;
  readonly target?: string;
  /** How many targets have used up its `pierce`, and how many it has passed through for nothing. */
  readonly struck: number;
  readonly dodged: number;
  /** The tick of its first move, which its launch has already aimed. */
  readonly since: number;
  /** Where it is under orders to stop at a wall. */
  readonly landing?: Vec;
  /** Once it has had a `timeScale`: the ticks of its own time that are left. They then count, and its timer does not. */
  readonly left?: number;
  /** Once a patch has renamed it: the group under which its hitbox remembers whom it has struck. */
  readonly group?: string;
  /** How often it has been reflected. Each time, it starts afresh with another hitbox. */
  readonly turns?: number;
}

export function hitboxId(id: string, { dodged, turns }: Flight): string {
  return turns ? `${id}/${turns}.${dodged}` : `${id}/${dodged}`;
}

export const flights = /* @__PURE__ */ defineTable<Flight>('combat/flights', { perEntity: true });

export function migrateFlights(snapshot: Snapshot, patch: Patch): Command[] {
  return snapshot.rows(flights).flatMap(([id, flight]): Command[] => {
    const saved = flight.projectile;
    const projectile = patch.need('projectiles', saved);
    if (projectile === saved) return [];
    if (projectile === undefined) return [cmd.despawn(id)];
    const renamed = { ...flight, projectile, group: flight.group ?? saved };
    return [cmd.setRow(flights, id, renamed), cmd.set(id, { tags: ['projectile', projectile] })];
  });
}

/** A client that sees a shot, but not its shooter, can still fly it. */
export function flightInView(flight: Flight, { key: id, sees }: RowView): Flight | undefined {
  if (!sees(id)) return undefined;
  const { source, target } = flight;
  return { ...flight, source: sees(source) ? source : id, target: target && sees(target) ? target : undefined };
}
