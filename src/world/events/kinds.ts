import { mustBe, name, parseArgument, refine, type Parser } from '../../check';
import type { EventKind } from './types';

const ENTITY = ['entity'];
const PAIR = ['a', 'b'];
const TRIGGER = ['trigger', 'entity'];
const SENSOR = ['owner', 'entity'];
const OWNER = ['owner'];
const BLOW = ['source', 'target', 'owner'];

/** The fields by which a game's own events name entities. */
export const CUSTOM_ROUTES: readonly string[] = ['entity', ...BLOW];

/** Every kind of event, with the fields that name an entity. */
export const ROUTES: Readonly<Record<EventKind, readonly string[]>> = {
  collision: PAIR,
  collisionEnd: PAIR,
  triggerEnter: TRIGGER,
  triggerStay: TRIGGER,
  triggerExit: TRIGGER,
  sensorDetect: SENSOR,
  sensorStay: SENSOR,
  sensorLose: SENSOR,
  noise: ['entity', 'source'],
  moveEnd: ENTITY,
  animationEvent: ENTITY,
  hitboxSpawn: OWNER,
  hitboxDespawn: OWNER,
  hit: BLOW,
  hitBlocked: BLOW,
  damage: BLOW,
  damageBlocked: BLOW,
  heal: BLOW,
  death: ['entity', 'killer'],
  revive: ENTITY,
  aggro: ['entity', 'target', 'previous'],
  spawn: ENTITY,
  despawn: ENTITY,
  // These are fields of its command.
  rejected: ['id', ...BLOW],
  error: [],
  behavior: CUSTOM_ROUTES,
  effect: CUSTOM_ROUTES,
  ability: CUSTOM_ROUTES,
  combo: CUSTOM_ROUTES,
};

/** Whether a kind of event only says that nothing has changed. These outnumber all others. */
export function isStay(kind: string): boolean {
  return kind === 'triggerStay' || kind === 'sensorStay';
}

/** Names a game's own kind of event. */
export interface EventDefinition<Fields extends object = object, Kind extends string = string> {
  readonly kind: Kind;
  /** Carries the type of the fields. Never set. */
  readonly fields?: Fields;
}

const OTHER_STREAMS = ['tick', 'think', 'act', 'events', 'changes', 'snapshot', 'restore', 'input'];

export const customKind: Parser<string> = refine(name, (kind) => {
  const taken = Object.hasOwn(ROUTES, kind)
    ? ROUTES[kind as EventKind] !== CUSTOM_ROUTES
    : OTHER_STREAMS.includes(kind);
  if (taken) throw mustBe(kind, "a name that none of the world's own events has");
});

/**
 * Declares a game's own kind of event, for `cmd.emit` and `world.on`. Its fields are plain JSON.
 * `world.entity(id).on` receives those whose `entity`, `source`, `target` or `owner` is that id.
 *
 * @example const looted = defineEvent<{ entity: string; gold: number }>('looted');
 */
export function defineEvent<Fields extends object = object>(kind: string): EventDefinition<Fields> {
  return Object.freeze({ kind: parseArgument('defineEvent', 'kind', customKind, kind) });
}
