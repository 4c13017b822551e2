import type { Draft } from 'immer';
import { isPlainObject, mustBe, parse, parseArgument, type Parser } from '../../check';
import type { Dimensions, Vec } from '../../geometry/vector';
import type { Clip } from '../definitions/clip';
import type { EntityDefinition } from '../definitions/entity';
import type { Modifier } from '../definitions/modifier';
import type { Sensor } from '../definitions/sensor';
import type { StateDefinition, TableDefinition } from '../definitions/state';
import type { EventDefinition } from '../events/kinds';
import type { HitAttempt } from '../events/types';
import { command } from './parse';
import type {
  Command,
  CommandOf,
  CommandType,
  DamageOptions,
  EntityChanges,
  HealOptions,
  HitboxOptions,
  HitscanOptions,
  MoveOptions,
  NoiseOptions,
  PlayOptions,
  SyncOptions,
  TargetOptions,
  TimerOptions,
} from './types';

const optionsObject: Parser<unknown> = (value) => {
  if (!isPlainObject(value)) throw mustBe(value, 'an object');
};

/** Checks the fields, with any options, and returns the frozen command. */
function make<Made extends { readonly type: CommandType }>(
  fields: { readonly type: Made['type'] } & Record<string, unknown>,
  options?: object,
): Made {
  const where = `cmd.${fields.type}`;
  if (options !== undefined) parseArgument(where, 'options', optionsObject, options);
  return parse(where, command, options ? { ...options, ...fields } : fields) as Command & Made;
}

/** An id has a signature of its own, or its `length` would pass for a vector's and fit no world. */
export interface MoveTo {
  (id: string, to: string, options?: MoveOptions): CommandOf<'moveTo', never>;
  <D extends Dimensions>(id: string, to: Vec<D> | string, options?: MoveOptions): CommandOf<'moveTo', D>;
}

/** Makes commands: the only way to change a world. Each is checked at once, and is plain frozen JSON. */
export const cmd = {
  /** Adds an entity. Rejected if its id is in use. */
  spawn: <D extends Dimensions = never, Data = never>(
    definition: EntityDefinition<D, Data>,
  ): CommandOf<'spawn', D, Data> => make({ type: 'spawn', definition }),

  /** Removes an entity. Whatever it had entered, opened or started ends first, as `despawned`. */
  despawn: (id: string): CommandOf<'despawn'> => make({ type: 'despawn', id }),

  /** Replaces fields of an entity's definition. */
  set: <D extends Dimensions = never, Data = never>(
    id: string,
    fields: EntityChanges<D, Data>,
  ): CommandOf<'set', D, Data> => make({ type: 'set', id, fields }),

  /** Changes an entity's `data` with an Immer recipe. It is recorded as patches, and cannot be scheduled. */
  edit: <Data>(id: string, recipe: (data: Draft<Data>) => unknown): CommandOf<'edit', never, Data> =>
    make({ type: 'edit', id, recipe }),

  /** Puts a modifier on an entity, replacing any under that key, for `duration` seconds or until `cmd.unmodify`. */
  modify: <D extends Dimensions = never>(
    id: string,
    key: string,
    modifier: Modifier<D> & { readonly duration?: number },
  ): CommandOf<'modify', D> => make({ type: 'modify', id, key }, modifier),

  /** Takes a modifier off, if it is on. */
  unmodify: (id: string, key: string): CommandOf<'unmodify'> => make({ type: 'unmodify', id, key }),

  /** In units a second. It lasts, even against a wall, and ends any `moveTo`. */
  setVelocity: <D extends Dimensions>(id: string, velocity: Vec<D>): CommandOf<'setVelocity', D> =>
    make({ type: 'setVelocity', id, velocity }),

  /** Moves an entity at once, touching nothing on the way. */
  teleport: <D extends Dimensions>(id: string, position: Vec<D>): CommandOf<'teleport', D> =>
    make({ type: 'teleport', id, position }),

  /**
   * A standing order to head straight for a point, or for an entity wherever it goes. `moveEnd$` reports its end.
   * Under gravity it steers, and measures its distance, across the fall only.
   */
  moveTo: ((id: string, to: Vec | string, options?: MoveOptions) =>
    make({ type: 'moveTo', id, to }, options)) as MoveTo,

  /** Ends any `moveTo` and stands still. A fall goes on. */
  halt: (id: string): CommandOf<'halt'> => make({ type: 'halt', id }),

  /** Turns an entity, with its sensors, hitboxes and hurtboxes. The direction may have any length but 0. */
  face: <D extends Dimensions>(id: string, direction: Vec<D>): CommandOf<'face', D> =>
    make({ type: 'face', id, direction }),

  /** Says where an `'external'` body has got to. It is swept there in the next move. */
  sync: <D extends Dimensions>(id: string, position: Vec<D>, options?: SyncOptions<NoInfer<D>>): CommandOf<'sync', D> =>
    make({ type: 'sync', id, position }, options),

  /** Starts a registered clip, which is at time 0 on this tick. */
  play: (id: string, clip: string | Clip, options?: PlayOptions): CommandOf<'play'> =>
    make({ type: 'play', id, clip: isPlainObject(clip) ? clip['name'] : clip }, options),

  /** Interrupts the entity's clip, if it has one, and closes that play's hitboxes. */
  stop: (id: string): CommandOf<'stop'> => make({ type: 'stop', id }),

  /** Takes health away, through the `damage` stages. */
  damage: <D extends Dimensions = never>(options: DamageOptions<D>): CommandOf<'damage', D> =>
    make({ type: 'damage' }, options),

  /** Restores health, up to the maximum, before the round's damage. The dead need `cmd.revive`. */
  heal: (options: HealOptions): CommandOf<'heal'> => make({ type: 'heal' }, options),

  /** Brings the dead back, with `health` points or else all of them. */
  revive: (id: string, options?: { readonly health?: number }): CommandOf<'revive'> =>
    make({ type: 'revive', id }, options),

  /** Lands a blow that was judged elsewhere, as by `snapshot.hitscan`, through the `hit` stages. */
  hit: <D extends Dimensions>(attempt: HitAttempt<D>): CommandOf<'hit', D> => make({ type: 'hit' }, attempt),

  /** Fires an instant shot that static solids stop. It arrives on `hit$`, through the `hit` stages. */
  hitscan: <D extends Dimensions>(options: HitscanOptions<D>): CommandOf<'hitscan', D> =>
    make({ type: 'hitscan' }, options),

  /** Opens a hitbox that follows its owner. */
  spawnHitbox: <D extends Dimensions = never>(options: HitboxOptions<D>): CommandOf<'spawnHitbox', D> =>
    make({ type: 'spawnHitbox' }, options),

  /** Closes the owner's hitboxes with this id or name. One that has not been tested yet waits until it has. */
  despawnHitbox: (owner: string, hitbox: string): CommandOf<'despawnHitbox'> =>
    make({ type: 'despawnHitbox', owner, hitbox }),

  /** Changes fields of one sensor. Disabling it loses at once all that it sensed; a new shape counts from its next look. */
  setSensor: <D extends Dimensions = never>(
    id: string,
    sensor: string,
    fields: Partial<Sensor<D>>,
  ): CommandOf<'setSensor', D> => make({ type: 'setSensor', id, sensor, fields }),

  /** Makes one sensor, or all of an entity's, lose what it senses. Its next look starts afresh. */
  clearSensor: (id: string, sensor?: string): CommandOf<'clearSensor'> => make({ type: 'clearSensor', id, sensor }),

  /** Makes a sound, which each living listener in range reports on `noise$`. */
  noise: <D extends Dimensions>(options: NoiseOptions<D>): CommandOf<'noise', D> => make({ type: 'noise' }, options),

  /**
   * Adds to the threat of `source` in the table of `id`. A negative amount lowers it, to no less than 0.
   *
   * @param options.passive - It does not count as an attack. Default: false.
   */
  addThreat: (
    id: string,
    source: string,
    amount: number,
    options?: { readonly passive?: boolean },
  ): CommandOf<'addThreat'> => make({ type: 'addThreat', id, source, amount }, options),

  /**
   * Removes `source`, or everybody, from the table of `id`.
   *
   * @param options.passive - Removes only those who have not attacked. Default: false.
   */
  clearThreat: (id: string, source?: string, options?: { readonly passive?: boolean }): CommandOf<'clearThreat'> =>
    make({ type: 'clearThreat', id, source }, options),

  /** Sets the target of an entity that has a threat table, adding it to the table if need be. */
  setTarget: (id: string, target: string | null, options?: TargetOptions): CommandOf<'setTarget'> =>
    make({ type: 'setTarget', id, target }, options),

  /** Makes two factions allies, or enemies again. */
  setAlliance: (a: string, b: string, allied: boolean): CommandOf<'setAlliance'> =>
    make({ type: 'setAlliance', a, b, allied }),

  /** Lets hitboxes and hitscans hit allies. An ally still never becomes a target. */
  setFriendlyFire: (enabled: boolean): CommandOf<'setFriendlyFire'> => make({ type: 'setFriendlyFire', enabled }),

  /** Emits an event declared with `defineEvent`. */
  emit: <Fields extends object>(event: EventDefinition<Fields>, fields: NoInfer<Fields>): CommandOf<'emit'> =>
    make({ type: 'emit', kind: event?.kind, fields }),

  /** Replaces state declared with `defineState`. */
  setState: <T>(state: StateDefinition<T>, value: NoInfer<T>): CommandOf<'setState'> =>
    make({ type: 'setState', state: state?.name, value }),

  /** Replaces a row of a table declared with `defineTable`, or with `undefined` deletes it. */
  setRow: <T>(table: TableDefinition<T>, key: string, value: NoInfer<T> | undefined): CommandOf<'setRow'> =>
    make({ type: 'setRow', table: table?.name, perEntity: table?.perEntity, key, value }),

  /** Applies a command at the start of the first tick that is at least `seconds` away; with 0, at once. */
  after: <D extends Dimensions = never, Data = never>(
    seconds: number,
    command: Command<D, Data>,
    options?: TimerOptions,
  ): CommandOf<'after', D, Data> => make({ type: 'after', seconds, command }, options),

  /** Drops the waiting command with this key, if there is one. */
  cancel: (key: string): CommandOf<'cancel'> => make({ type: 'cancel', key }),
};
