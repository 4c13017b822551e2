/** Velocity, gravity, standing orders and teleports, and the move that the physics has the last word on. */
import { flag, name, nonNegative, nullable, object, optional, positive, type Parser } from '../../../check';
import { rotation } from '../../../geometry/rotation';
import { direction, vector, type Vec } from '../../../geometry/vector';
import {
  amount,
  changed,
  checkingFields,
  expect,
  onEntity,
  retired,
  savedAsIs,
  spawned,
  toEntity,
  unlinking,
  ZEROS,
  type Feature,
} from '../../kernel';
import type { BodyDefinition } from '../../model';
import { movementCache } from './cache';
import {
  changeMovement,
  checkFacing,
  face,
  halt,
  moveTo,
  retireMovement,
  setVelocity,
  sync,
  teleport,
} from './commands';
import { endLock, lockers, lockOn, locks, loseLocks, type Lock } from './lock-on';
import { move } from './move';
import { homes, orders, syncTargets, type Order } from './state';
import type { MovementTypes, MoveOptions } from './types';

export { movementCache } from './cache';
export { connectPhysics } from './engine';
export { endOrder, standStill } from './commands';
export { TOP_SPEED, type Walkers } from './move';
export { heightGap } from './approach';
export { movementTraits, overruled, teleporting } from './state';
export type { LockOnOptions, MovementTypes, MoveOptions, SyncOptions } from './types';

const id = name;
const goal: Parser<Vec | string> = (to, reading) => (typeof to === 'string' ? name : vector)(to, reading);

const state = { home: homes, order: orders, syncTo: syncTargets, lock: locks };

export const movement = {
  fields: {
    speed: optional(nonNegative),
    home: optional(vector),
    gravityScale: optional(nonNegative),
    haltOnDeath: optional(flag),
    weight: optional(positive),
    pushable: optional(flag),
    oneWay: optional(flag),
  },
  traits: {
    speed: ({ speed }) => speed,
    gravityScale: ({ gravityScale = 1 }) => gravityScale,
    haltOnDeath: ({ haltOnDeath }) => haltOnDeath,
    weight: ({ weight }) => weight,
    pushable: ({ pushable }) => pushable,
    oneWay: ({ oneWay }) => oneWay,
  },
  view: {
    home: (state, { slot }) => homes.get(state, slot)!,
    destination: (state, { slot }) => orders.get(state, slot)?.to,
    lockedOn: (state, { slot }) => locks.get(state, slot)?.target,
  },
  state,
  saved: {
    home: savedAsIs(homes, vector),
    order: onEntity({
      parser: optional(object<Order>({ to: goal, speed: optional(positive), within: optional(amount), face: flag })),
      write: (state, slot) => orders.get(state, slot),
      read(state, slot, order) {
        const { body } = state.at(slot).traits;
        expect(!order || body === 'dynamic' || body === 'kinematic', order, `absent for a ${body} body`);
        const isComplete = !order || order.within !== undefined || typeof order.to === 'string';
        expect(isComplete, undefined, 'a number, for an order to a point', 'within');
        orders.set(state, slot, order);
      },
    }),
    syncTo: savedAsIs(syncTargets, optional(vector)),
    lock: savedAsIs(locks, optional(object<Lock>({ target: name, turnRate: optional(positive) }))),
  },
  commands: {
    lockOn: { fields: { id, target: nullable(name), turnRate: optional(positive) }, apply: toEntity(lockOn) },
    setVelocity: { fields: { id, velocity: vector }, apply: toEntity(setVelocity) },
    teleport: { fields: { id, position: vector }, apply: toEntity(teleport) },
    moveTo: {
      fields: { id, to: goal, speed: optional(positive), within: optional(nonNegative), face: optional(flag) },
      apply: toEntity(moveTo),
    },
    halt: { fields: { id }, apply: toEntity(halt) },
    face: { fields: { id, direction }, apply: toEntity(face) },
    sync: {
      fields: {
        id,
        position: vector,
        velocity: optional(vector),
        facing: optional(direction),
        rotation: optional(rotation),
      },
      apply: toEntity(sync),
    },
  },
  cmd: (make) => ({
    setVelocity: (id, velocity) => make('setVelocity', { id, velocity }),
    teleport: (id, position) => make('teleport', { id, position }),
    moveTo: (id: string, to: Vec | string, options?: MoveOptions) => make('moveTo', { id, to }, options),
    lockOn: (id, target, options) => make('lockOn', { id, target }, options),
    halt: (id) => make('halt', { id }),
    face: (id, direction) => make('face', { id, direction }),
    sync: (id, position, options) => make('sync', { id, position }, options),
  }),
  events: { moveEnd: ['entity'], lockEnd: ['entity', 'target'], externalMove: ['entity'] },
  caches: [movementCache, lockers],
  systems: { move },
  listens: [
    spawned.on(({ state }, slot, { home, position }: MovementTypes['definition'] & BodyDefinition) => {
      homes.set(state, slot, home ?? position ?? ZEROS[state.constants.space.dimensions]);
    }),
    changed.on(changeMovement),
    retired.on(retireMovement),
    retired.on(endLock),
    unlinking.on(loseLocks),
    checkingFields.on(checkFacing),
  ],
} satisfies Feature<MovementTypes, typeof state>;
