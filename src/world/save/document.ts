/**
 * A state as plain JSON: what a save stores, what the hash covers and what a diff compares. docs/saves.md describes it.
 *
 * It is canonical. Slots become ids, lists whose order means nothing are sorted, and whatever can be derived is left
 * out. Its fields are a stored format: changing one needs a new version, and a reader for the old.
 */
import type { Json } from '../../check';
import type { Dimensions, Vec } from '../../geometry/vector';
import { timerKey } from '../commands/timers';
import type { Command } from '../commands/types';
import type { Clip } from '../definitions/clip';
import type { EntityDefinition } from '../definitions/entity';
import type { Modifier } from '../definitions/modifier';
import { compareText } from '../order';
import { lastSeen } from '../queries/senses';
import type { EntityRecord, Hitbox, Order, Play, Strike } from '../record';
import { Phase, STATE_TABLE, type Constants, type Relations, type State } from '../state';
import { itemsOf } from '../store/stack';

export type ByName<T> = Readonly<Record<string, T>>;

export interface SavedSighting {
  readonly position: Vec;
  /** Absent while it is in view. */
  readonly forgetAt?: number;
}

export interface SavedThreat {
  readonly target: string | null;
  readonly pinnedUntil: number;
  readonly rows: ByName<{ readonly threat: number; readonly attacked: boolean }>;
}

/** Empty lists and counters at 0 are left out. */
export interface SavedEntity<C = Clip> extends Omit<EntityDefinition, 'id'> {
  readonly position: Vec;
  readonly velocity: Vec;
  readonly facing: Vec;
  readonly home: Vec;
  readonly modifiers?: ByName<Modifier & { readonly until?: number }>;
  readonly plays?: number;
  readonly play?: Omit<Play, 'clip'> & { readonly clip: C };
  readonly order?: Order;
  readonly syncTo?: Vec;
  readonly touching?: readonly string[];
  readonly inside?: readonly string[];
  readonly turn?: number;
  /** By sensor, then by entity. */
  readonly sensed?: ByName<ByName<SavedSighting>>;
  readonly hitboxes?: readonly Hitbox[];
  readonly strikes?: readonly Strike[];
  readonly threatTable?: SavedThreat;
}

export interface SavedTimer {
  readonly serial: number;
  readonly due: number;
  readonly command: Command;
  readonly key?: string;
  readonly owner?: string;
}

export interface SavedSpace {
  readonly dimensions: Dimensions;
  readonly tickRate: number;
  readonly up: Vec;
  readonly gravity?: Vec;
}

/** `C` is how a play refers to its clip. */
export interface StateDocument<C = Clip> extends Relations {
  readonly world: SavedSpace;
  readonly tick: number;
  readonly seed: number;
  readonly lastId: number;
  readonly lastTimer: number;
  readonly lastTurn: number;
  readonly review: readonly string[];
  readonly entities: ByName<SavedEntity<C>>;
  readonly timers: readonly SavedTimer[];
  readonly state: ByName<Json>;
  readonly tables: ByName<{ readonly perEntity: boolean; readonly rows: ByName<Json> }>;
}

/** Ids such as `__proto__` are safe here, since `fromEntries` defines fields and does not assign them. */
function byName<T>(entries: (readonly [string, T])[]): ByName<T> {
  return Object.fromEntries(entries.sort((a, b) => compareText(a[0], b[0])));
}

function unlessEmpty<T, R>(items: readonly T[], convert: (items: readonly T[]) => R): R | undefined {
  return items.length > 0 ? convert(items) : undefined;
}

function entityOf(state: State, slot: number): SavedEntity {
  const record: EntityRecord = state.at(slot);
  const { threat } = record;
  const idOf = (other: number): string => state.at(other).id;
  const idsOf = (slots: readonly number[]): string[] => slots.map(idOf).sort();
  return {
    position: state.position.get(slot),
    velocity: state.velocity.get(slot),
    facing: state.facing.get(slot),
    ...record.traits,
    health: record.health,
    data: record.data,
    modifiers: unlessEmpty(record.modifiers, (all) =>
      byName(all.map(({ key, modifier, until }) => [key, { ...modifier, until }])),
    ),
    plays: record.plays || undefined,
    play: record.play,
    order: record.order,
    syncTo: record.syncTo,
    touching: unlessEmpty(record.touching, idsOf),
    inside: unlessEmpty(record.inside, idsOf),
    turn: record.turn || undefined,
    sensed: unlessEmpty(record.sightings, (all) =>
      byName(
        all.map((sighting) => [
          sighting.sensor,
          byName(
            sighting.slots.map((other, i) => [
              idOf(other),
              { position: lastSeen(state, sighting, i), forgetAt: sighting.forgetAt?.[i] || undefined },
            ]),
          ),
        ]),
      ),
    ),
    hitboxes: unlessEmpty(record.hitboxes, (all) => all),
    strikes: unlessEmpty(record.strikes, (all) =>
      [...all].sort((a, b) => compareText(a.swing, b.swing) || compareText(a.target, b.target)),
    ),
    threatTable: threat && {
      target: threat.target,
      pinnedUntil: threat.pinnedUntil,
      rows: byName(
        threat.slots.map((other, i) => [idOf(other), { threat: threat.threat[i]!, attacked: threat.attacked[i]! }]),
      ),
    },
  };
}

export function spaceOf({ space: { dimensions, up }, tickRate, gravity }: Constants): SavedSpace {
  return { dimensions, tickRate, up, gravity };
}

/** `phase` is there only for a state from the middle of a tick, which can be hashed and compared but not saved. */
export function toDocument(state: State): StateDocument & { readonly phase?: number } {
  const { tick, phase, seed, lastId, lastTimer, lastTurn, relations, review } = state.head;
  const named = timerKey('');
  return {
    world: spaceOf(state.constants),
    tick,
    phase: phase === Phase.done ? undefined : phase,
    seed,
    lastId,
    lastTimer,
    lastTurn,
    alliances: relations.alliances,
    friendlyFire: relations.friendlyFire,
    review: [...new Set(itemsOf(review))].filter((id) => state.find(id)?.threat).sort(),
    entities: Object.fromEntries(state.slots.entries().map(([id, slot]) => [id, entityOf(state, slot)])),
    timers: state.timers
      .entries()
      .map(([key, { serial, due, command, owner }]) => ({
        serial,
        due,
        command,
        key: key.startsWith(named) ? key.slice(named.length) : undefined,
        owner,
      }))
      .sort((a, b) => a.serial - b.serial),
    state: Object.fromEntries(state.tables.get(STATE_TABLE)?.rows.entries() ?? []),
    tables: byName(
      [...state.tables]
        .filter(([name, { rows }]) => name !== STATE_TABLE && !rows.isEmpty)
        .map(([name, { perEntity, rows }]) => [name, { perEntity, rows: Object.fromEntries(rows.entries()) }]),
    ),
  };
}
