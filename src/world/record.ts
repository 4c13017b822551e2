/**
 * What the state holds for one entity, apart from its vectors: a record, and the items of its lists. Every part is
 * immutable and shared between snapshots. Entities refer to each other by slot, in no particular order: sort by id
 * before anything can depend on it.
 */
import type { Json } from '../check';
import type { Vec } from '../geometry/vector';
import type { Clip } from './definitions/clip';
import type { Health } from './definitions/entity';
import type { HitboxDefinition } from './definitions/hitbox';
import type { Modifier } from './definitions/modifier';
import { NONE } from './store/lists';
import type { Traits } from './traits';

/** One play of a clip. Its time follows from the tick, so that a clip in progress costs no writes. */
export interface Play {
  /** Counts this entity's plays, from 1. */
  readonly number: number;
  /** The version that was registered when the play began. */
  readonly clip: Clip;
  readonly speed: number;
  /** Ticks of clip time for each tick of the world: `speed` times the entity's time scale. */
  readonly rate: number;
  /** On tick `since`, `elapsed` ticks of clip time had passed. */
  readonly since: number;
  readonly elapsed: number;
  readonly cycle: number;
  /** The next cue of the clip's timeline. */
  readonly cursor: number;
}

/** A standing `cmd.moveTo`. */
export interface Order {
  readonly to: Vec | string;
  readonly speed: number | undefined;
  readonly within: number;
  readonly face: boolean;
}

/** What one sensor senses. It exists only while that is something. */
export interface Sighting {
  readonly sensor: string;
  readonly slots: readonly number[];
  /** The sensor looks when the tick plus `turn` is a multiple of `everyTicks`. */
  readonly everyTicks: number;
  readonly turn: number;
  /** Where each was last seen, end to end. Absent when `State.seenAt` has them, as of the sensor's last look. */
  readonly positions: readonly number[] | undefined;
  /** For each, the tick on which memory of it runs out, or 0 while it is in view. Absent when all are. */
  readonly forgetAt: readonly number[] | undefined;
}

export interface Hitbox {
  readonly id: string;
  readonly definition: HitboxDefinition;
  /** Who gets the credit. */
  readonly source: string;
  /** The play it belongs to, or 0. */
  readonly play: number;
  /** Hitboxes with one swing share a memory of their targets. */
  readonly swing: string;
  /** The first tick whose movement it is swept along, and the first on which it is tested. */
  readonly sweptFrom: number;
  readonly testedFrom: number;
  /** The tick on which its duration is over. */
  readonly until: number | undefined;
  /** How many targets its swing can strike in all. */
  readonly maxTargets: number | undefined;
  /** Why it will despawn as soon as it has been tested once. */
  readonly closing: 'disabled' | 'finished' | undefined;
}

/** A target that a swing has struck, and when, in seconds of the hitbox's clock. */
export interface Strike {
  readonly swing: string;
  readonly target: string;
  readonly time: number;
}

/** Whom an entity's threat table has it fight. */
export interface Aggro {
  readonly target: string | null;
  /** The target holds, whatever the table says, until this tick. */
  readonly pinnedUntil: number;
}

export const CALM: Aggro = { target: null, pinnedUntil: 0 };

export interface ActiveModifier {
  readonly key: string;
  readonly modifier: Modifier;
  /** The tick on which it is removed. */
  readonly until: number | undefined;
}

/** The fields that are read most come first, where they share a line of the processor's cache. */
export interface MutableRecord {
  id: string;
  /** Tells this entity from any other that has had its id or its slot. Like a slot, it must never reach an outcome. */
  birth: number;
  traits: Traits;
  health: Health | undefined;
  /** Present exactly when it keeps a threat table. */
  aggro: Aggro | undefined;
  play: Play | undefined;
  order: Order | undefined;
  /** Sorted by key. */
  modifiers: readonly ActiveModifier[];
  data: Json;
  home: Vec;
  plays: number;
  /** Offsets the ticks on which its periodic sensors look; 0 until it has one. */
  turn: number;
  /** Where `cmd.sync` wants an external body after the next move. */
  syncTo: Vec | undefined;
  /** The keys of the scheduled commands that it owns. */
  timers: readonly string[];
}

export type EntityRecord = Readonly<MutableRecord>;

let births = 0;

export function createRecord(
  id: string,
  traits: Traits,
  home: Vec,
  health: Health | undefined,
  data: Json,
): MutableRecord {
  return {
    id,
    birth: ++births,
    traits,
    health,
    aggro: traits.threat && CALM,
    play: undefined,
    order: undefined,
    modifiers: NONE,
    data,
    home,
    plays: 0,
    turn: 0,
    syncTo: undefined,
    timers: NONE,
  };
}

/** Spelled out, because copies made by a spread come in several hidden classes, which slows every reader. */
export function copyRecord(record: EntityRecord): MutableRecord {
  return {
    id: record.id,
    birth: record.birth,
    traits: record.traits,
    health: record.health,
    aggro: record.aggro,
    play: record.play,
    order: record.order,
    modifiers: record.modifiers,
    data: record.data,
    home: record.home,
    plays: record.plays,
    turn: record.turn,
    syncTo: record.syncTo,
    timers: record.timers,
  };
}

export function isDead(record: EntityRecord): boolean {
  return record.health?.current === 0;
}

/** Whether a hitbox belongs to a play that its owner is no longer playing. */
export function outlivesPlay(hitbox: Hitbox, { play }: EntityRecord): boolean {
  return hitbox.play !== 0 && hitbox.play !== play?.number;
}

/** Whether the world's gravity, if it has any, pulls this entity. */
export function falls({ traits }: EntityRecord): boolean {
  return traits.body === 'dynamic' && !traits.trigger && traits.gravityScale > 0;
}

/** The entity's own time scale times those of its modifiers. */
export function timeScaleOf({ traits, modifiers }: EntityRecord): number {
  let scale = traits.timeScale;
  for (const { modifier } of modifiers) scale *= modifier.timeScale ?? 1;
  return scale;
}

/** What its modifiers make of its own movement. */
export function paceOf({ modifiers }: EntityRecord): number {
  let pace = 1;
  for (const { modifier } of modifiers) pace *= modifier.speed ?? 1;
  return pace;
}
