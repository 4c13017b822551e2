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
import type { Aggro, Hitbox, Order, Play, Sighting, Strike } from '../record';
import { Phase, STATE_TABLE, type Constants, type Relations, type State, type Table } from '../state';
import { itemsOf } from '../store/stack';
import { mapRows, type ThreatRows } from '../threat-table';
import type { Traits } from '../traits';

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

/** With no prototype, `__proto__` is a key like any other, and the engine makes no class for each set of ids. */
function byName<T, U>(items: readonly T[], keyOf: (item: T) => string, valueOf: (item: T) => U): ByName<U> {
  const fields: Record<string, U> = Object.create(null);
  for (const item of items) fields[keyOf(item)] = valueOf(item);
  return fields;
}

function fromEntries<T, U>(entries: readonly (readonly [string, T])[], convert: (value: T) => U): ByName<U> {
  return byName(
    entries,
    (entry) => entry[0],
    (entry) => convert(entry[1]),
  );
}

/** Lists that run side by side with a list of slots, as an object by id. */
function byId<T>(state: State, slots: readonly number[], valueAt: (place: number) => T): ByName<T> {
  const ids = slots.map((slot) => state.at(slot).id);
  const places = ids.map((_, place) => place).sort((i, j) => compareText(ids[i]!, ids[j]!));
  return byName(places, (place) => ids[place]!, valueAt);
}

function unlessEmpty<T, R>(items: readonly T[], convert: (items: readonly T[]) => R): R | undefined {
  return items.length > 0 ? convert(items) : undefined;
}

function sightingsOf(state: State, sighting: Sighting): ByName<SavedSighting> {
  return byId(state, sighting.slots, (i) => ({
    position: lastSeen(state, sighting, i),
    forgetAt: sighting.forgetAt?.[i] || undefined,
  }));
}

function threatOf(state: State, table: ThreatRows, { target, pinnedUntil }: Aggro): SavedThreat {
  const slots = mapRows(table, (slot) => slot);
  const rows = mapRows(table, (_, threat, attacked) => ({ threat, attacked }));
  return { target, pinnedUntil, rows: byId(state, slots, (i) => rows[i]!) };
}

function entityOf(state: State, slot: number): SavedEntity {
  const record = state.at(slot);
  const { traits, aggro } = record;
  const idsOf = (slots: readonly number[]): string[] => slots.map((other) => state.at(other).id).sort();
  return {
    position: state.position.get(slot),
    velocity: state.velocity.get(slot),
    facing: state.facing.get(slot),
    shape: traits.shape,
    body: traits.body,
    trigger: traits.trigger,
    layer: traits.layer,
    mask: traits.mask,
    tags: traits.tags,
    faction: traits.faction,
    speed: traits.speed,
    home: record.home,
    timeScale: traits.timeScale,
    gravityScale: traits.gravityScale,
    sensors: traits.sensors,
    hearing: traits.hearing,
    hurtboxes: traits.hurtboxes,
    threat: traits.threat,
    behavior: traits.behavior,
    health: record.health,
    data: record.data,
    modifiers: unlessEmpty(record.modifiers, (all) =>
      byName(
        all,
        ({ key }) => key,
        ({ modifier, until }) => ({ ...modifier, until }),
      ),
    ),
    plays: record.plays || undefined,
    play: record.play,
    order: record.order,
    syncTo: record.syncTo,
    touching: unlessEmpty(state.touching.get(slot), idsOf),
    inside: unlessEmpty(state.inside.get(slot), idsOf),
    turn: record.turn || undefined,
    sensed: unlessEmpty(state.sightings.get(slot), (all) =>
      byName(
        all,
        ({ sensor }) => sensor,
        (sighting) => sightingsOf(state, sighting),
      ),
    ),
    hitboxes: unlessEmpty(state.hitboxes.get(slot), (all) => all),
    strikes: unlessEmpty(state.strikes.get(slot), (all) =>
      [...all].sort((a, b) => compareText(a.swing, b.swing) || compareText(a.target, b.target)),
    ),
    threatTable: aggro && threatOf(state, state.threats.get(slot), aggro),
  } satisfies SavedEntity & Record<keyof Traits, unknown>;
}

export function spaceOf({ space: { dimensions, up }, tickRate, gravity }: Constants): SavedSpace {
  return { dimensions, tickRate, up, gravity };
}

/** `phase` is there only for a state from the middle of a tick, which can be hashed and compared but not saved. */
export function toDocument(state: State): StateDocument & { readonly phase?: number } {
  const { tick, phase, seed, lastId, lastTimer, lastTurn, relations, review } = state.head;
  const named = timerKey('');
  const rowsOf = (table?: Table): ByName<Json> => fromEntries(table?.rows.entries() ?? [], (row) => row);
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
    review: [...new Set(itemsOf(review))].filter((id) => state.find(id)?.aggro).sort(),
    entities: fromEntries(state.slots.entries(), (slot) => entityOf(state, slot)),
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
    state: rowsOf(state.tables.get(STATE_TABLE)),
    tables: fromEntries(
      [...state.tables]
        .filter(([name, { rows }]) => name !== STATE_TABLE && !rows.isEmpty)
        .sort((a, b) => compareText(a[0], b[0])),
      (table) => ({ perEntity: table.perEntity, rows: rowsOf(table) }),
    ),
  };
}
