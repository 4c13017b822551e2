import type { Draft, Patch } from 'immer';
import type { Json } from '../../check';
import type { Dimensions, Vec } from '../../geometry/vector';
import type { EntityDefinition } from '../definitions/entity';
import type { AttackDefinition, HitboxDefinition } from '../definitions/hitbox';
import type { Modifier } from '../definitions/modifier';
import type { Sensor } from '../definitions/sensor';
import type { Attack, HitAttempt } from '../events/types';

export interface MoveOptions {
  /** In units a second. Default: the entity's `speed`. */
  readonly speed?: number;
  /** It has arrived when the centres are this close. Default: 0 for a point, and touching for an entity. */
  readonly within?: number;
  /** Whether it turns to face the way it goes. Default: true. */
  readonly face?: boolean;
}

export interface SyncOptions<D extends Dimensions = Dimensions> {
  /** Only reported: an external body never moves by itself. */
  readonly velocity?: Vec<D>;
  readonly facing?: Vec<D>;
}

export interface PlayOptions {
  /**
   * What to do if a clip is playing: `'interrupt'` it (the default), `'ignore'` this command, or `'continue'` it if it
   * is the same clip and interrupt any other.
   */
  readonly ifPlaying?: 'interrupt' | 'ignore' | 'continue';
  /** Multiplies the entity's `timeScale` for this play. Default: 1. */
  readonly speed?: number;
}

export interface HealOptions {
  readonly target: string;
  /** In health points. */
  readonly amount: number;
  readonly source?: string | null;
  /** Default: `'physical'` for damage, and `'healing'` for a heal. */
  readonly damageType?: string;
  readonly data?: Json;
}

export interface DamageOptions<D extends Dimensions = Dimensions> extends HealOptions {
  /** These three describe the hit that it comes from. */
  readonly attack?: Attack;
  readonly point?: Vec<D>;
  readonly direction?: Vec<D>;
}

export interface HitscanOptions<D extends Dimensions = Dimensions> extends AttackDefinition {
  /** The shooter, whom it never hits. */
  readonly source?: string | null;
  readonly origin: Vec<D>;
  readonly direction: Vec<D>;
  /** Default: unlimited. */
  readonly range?: number;
  /** How many targets it passes through before the one that stops it. Default: 0. */
  readonly pierce?: number;
  /** The layers that it hits and that stop it. Default: all. */
  readonly mask?: readonly string[];
}

export interface HitboxOptions<D extends Dimensions = Dimensions> extends HitboxDefinition<D> {
  /** The entity that carries it. */
  readonly owner: string;
  /** Who gets the credit, and is never hit. Need not exist any more. Default: the owner. */
  readonly source?: string;
  /** Seconds. It is tested at least once, even at 0. Default: until it is despawned. */
  readonly duration?: number;
  /** How many targets its swing can strike in all, soonest first, blocked or not. Default: any number. */
  readonly maxTargets?: number;
  /** Default: generated. */
  readonly id?: string;
  /** The play of a clip that it belongs to, and ends with. */
  readonly play?: number;
}

export interface NoiseOptions<D extends Dimensions = Dimensions> {
  readonly position: Vec<D>;
  /** It reaches the listeners whose shape touches this sphere, through walls. */
  readonly radius: number;
  /** Who made it, and does not hear it. */
  readonly source?: string | null;
  readonly data?: Json;
}

export interface TargetOptions {
  /** Seconds for which the target holds, whatever the table says. Default: 0. */
  readonly duration?: number;
  /** For `aggro$`. Default: `'set'`. */
  readonly reason?: string;
}

export interface TimerOptions {
  /** The command is dropped if this entity dies or despawns first. */
  readonly owner?: string;
  /** Names it for `cmd.cancel`, and replaces any waiting command with that key. */
  readonly key?: string;
}

type Removable = 'shape' | 'mask' | 'faction' | 'speed' | 'hurtboxes' | 'threat' | 'behavior';

/** What `cmd.set` can change. Each field given replaces the whole of the old one, and `null` removes it. */
export type EntityChanges<D extends Dimensions = Dimensions, Data = unknown> = Omit<
  EntityDefinition<D, Data>,
  'id' | 'position' | 'velocity' | 'facing' | Removable
> & { readonly [Field in Removable]?: EntityDefinition<D>[Field] | null };

/** The fields of each type of command. */
export interface CommandFields<D extends Dimensions = Dimensions, Data = unknown> {
  spawn: { readonly definition: EntityDefinition<D, Data> };
  despawn: { readonly id: string };
  set: { readonly id: string; readonly fields: EntityChanges<D, Data> };
  edit: { readonly id: string; recipe(data: Draft<Data>): unknown };
  /** An `edit`, as it is recorded. */
  patch: { readonly id: string; readonly patches: readonly Patch[] };
  modify: { readonly id: string; readonly key: string; readonly duration?: number } & Modifier<D>;
  unmodify: { readonly id: string; readonly key: string };
  setVelocity: { readonly id: string; readonly velocity: Vec<D> };
  teleport: { readonly id: string; readonly position: Vec<D> };
  moveTo: { readonly id: string; readonly to: Vec<D> | string } & MoveOptions;
  halt: { readonly id: string };
  face: { readonly id: string; readonly direction: Vec<D> };
  sync: { readonly id: string; readonly position: Vec<D> } & SyncOptions<D>;
  play: { readonly id: string; readonly clip: string } & PlayOptions;
  stop: { readonly id: string };
  damage: DamageOptions<D>;
  heal: HealOptions;
  revive: { readonly id: string; readonly health?: number };
  hit: HitAttempt<D>;
  hitscan: HitscanOptions<D>;
  spawnHitbox: HitboxOptions<D>;
  despawnHitbox: { readonly owner: string; readonly hitbox: string };
  setSensor: { readonly id: string; readonly sensor: string; readonly fields: Partial<Sensor<D>> };
  clearSensor: { readonly id: string; readonly sensor?: string };
  noise: NoiseOptions<D>;
  addThreat: { readonly id: string; readonly source: string; readonly amount: number; readonly passive?: boolean };
  clearThreat: { readonly id: string; readonly source?: string; readonly passive?: boolean };
  setTarget: { readonly id: string; readonly target: string | null } & TargetOptions;
  setAlliance: { readonly a: string; readonly b: string; readonly allied: boolean };
  setFriendlyFire: { readonly enabled: boolean };
  emit: { readonly kind: string; readonly fields: Readonly<Record<string, Json>> };
  setState: { readonly state: string; readonly value: Json };
  setRow: { readonly table: string; readonly perEntity: boolean; readonly key: string; readonly value?: Json };
  after: { readonly seconds: number; readonly command: Command<D, Data> } & TimerOptions;
  cancel: { readonly key: string };
}

export type CommandType = keyof CommandFields;

export type CommandOf<Type extends CommandType, D extends Dimensions = Dimensions, Data = unknown> = {
  [T in Type]: { readonly type: T } & CommandFields<D, Data>[T];
}[Type];

/** A change to the world, made by `cmd.*`. Plain JSON, except for `cmd.edit`. */
export type Command<D extends Dimensions = Dimensions, Data = unknown> = CommandOf<CommandType, D, Data>;

/** One command, or several in order. */
export type Commands<D extends Dimensions = Dimensions, Data = unknown> =
  Command<D, Data> | readonly Command<D, Data>[];
