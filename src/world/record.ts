/**
 * What the state holds for one entity, apart from its vectors. Every part is immutable and shared between snapshots.
 * Records refer to each other by slot, in no particular order: sort by id before anything can depend on it.
 */
import type { Json } from '../check';
import type { Shape } from '../geometry/shapes';
import type { Vec } from '../geometry/vector';
import type { Clip } from './definitions/clip';
import type { BodyKind, Health, ThreatOptions } from './definitions/entity';
import type { HitboxDefinition } from './definitions/hitbox';
import type { Modifier } from './definitions/modifier';
import type { Hurtbox } from './definitions/placement';
import type { Sensor } from './definitions/sensor';

/** The fields of a definition that change only by `cmd.set`, with their defaults filled in. */
export interface Traits {
  readonly shape: Shape | undefined;
  readonly body: BodyKind;
  readonly trigger: boolean;
  readonly layer: string;
  readonly mask: readonly string[] | undefined;
  readonly tags: readonly string[];
  readonly faction: string | undefined;
  readonly speed: number | undefined;
  readonly home: Vec;
  readonly timeScale: number;
  readonly gravityScale: number;
  readonly sensors: Readonly<Record<string, Sensor>>;
  readonly hearing: boolean;
  readonly hurtboxes: Readonly<Record<string, Hurtbox>> | undefined;
  readonly threat: ThreatOptions | undefined;
  readonly behavior: string | undefined;
}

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
  readonly maxTargets?: number;
  /** Why it will despawn as soon as it has been tested once. */
  readonly closing: 'disabled' | 'finished' | undefined;
}

/** A target that a swing has struck, and when, in seconds of the hitbox's clock. */
export interface Strike {
  readonly swing: string;
  readonly target: string;
  readonly time: number;
}

export interface ThreatTable {
  /** The rows, as three lists of one length. */
  readonly slots: readonly number[];
  readonly threat: readonly number[];
  readonly attacked: readonly boolean[];
  readonly target: string | null;
  /** The target holds, whatever the table says, until this tick. */
  readonly pinnedUntil: number;
}

export interface ActiveModifier {
  readonly key: string;
  readonly modifier: Modifier;
  /** The tick on which it is removed. */
  readonly until: number | undefined;
}

export interface MutableRecord {
  id: string;
  traits: Traits;
  health: Health | undefined;
  data: Json;
  /** Sorted by key. */
  modifiers: readonly ActiveModifier[];
  plays: number;
  play: Play | undefined;
  order: Order | undefined;
  /** Where `cmd.sync` wants an external body after the next move. */
  syncTo: Vec | undefined;
  /** The solids it touches, of the pairs in which it is `a`. */
  touching: readonly number[];
  /** The triggers it is in. */
  inside: readonly number[];
  /** Offsets the ticks on which its periodic sensors look; 0 until it has one. */
  turn: number;
  /** Sorted by sensor. */
  sightings: readonly Sighting[];
  /** Oldest first. */
  hitboxes: readonly Hitbox[];
  strikes: readonly Strike[];
  threat: ThreatTable | undefined;
  /** The keys of the scheduled commands that it owns. */
  timers: readonly string[];
}

export type EntityRecord = Readonly<MutableRecord>;

/** The shared empty list. It is not frozen, because frozen arrays would slow the loops that also see plain ones. */
export const NONE: readonly never[] = [];

export const EMPTY_THREAT: ThreatTable = { slots: NONE, threat: NONE, attacked: NONE, target: null, pinnedUntil: 0 };

export function createRecord(id: string, traits: Traits, health: Health | undefined, data: Json): MutableRecord {
  return {
    id,
    traits,
    health,
    data,
    modifiers: NONE,
    plays: 0,
    play: undefined,
    order: undefined,
    syncTo: undefined,
    touching: NONE,
    inside: NONE,
    turn: 0,
    sightings: NONE,
    hitboxes: NONE,
    strikes: NONE,
    threat: traits.threat && EMPTY_THREAT,
    timers: NONE,
  };
}

/** Spelled out, because copies made by a spread come in several hidden classes, which slows every reader. */
export function copyRecord(record: EntityRecord): MutableRecord {
  return {
    id: record.id,
    traits: record.traits,
    health: record.health,
    data: record.data,
    modifiers: record.modifiers,
    plays: record.plays,
    play: record.play,
    order: record.order,
    syncTo: record.syncTo,
    touching: record.touching,
    inside: record.inside,
    turn: record.turn,
    sightings: record.sightings,
    hitboxes: record.hitboxes,
    strikes: record.strikes,
    threat: record.threat,
    timers: record.timers,
  };
}

export function isDead(record: EntityRecord): boolean {
  return record.health?.current === 0;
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
