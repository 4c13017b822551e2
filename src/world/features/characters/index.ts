/**
 * Characters: bodies that stand, walk and jump. `physics/walking` finds their way through the solids.
 *
 * - *Up* is against gravity, and *level* is square to that.
 * - A character's velocity is its own: its walk, and its rise or fall. What its ground or a push adds is no part of it.
 * - `land` and `takeOff` take turns. Stepping from one ground to another is neither.
 */
import { flag, name, object, oneOf, optional, positive } from '../../../check';
import { direction, vector } from '../../../geometry/vector';
import { changed, computedVector, deadline, retired, savedAsIs, spawned, toEntity, unlinking } from '../../kernel';
import type { Feature } from '../../kernel';
import { characterOptions } from '../../model';
import { overruled, teleporting } from '../movement';
import { cutJump, drop, expireJumps, giveUpWalk, jump, leaveByTeleport, loseGround } from './commands';
import { retireCharacter, standUpright, walk } from './commands';
import { characterCache, drops, earlyJumps, flights, grounds, walks } from './state';
import type { EarlyJump, Flight, Walk } from './state';
import type { CharacterTypes, Ground } from './types';

export { grounds } from './state';
export { walkers } from './strides';
export type { CharacterTypes, Ground, JumpOptions, WalkOptions } from './types';

const id = name;
const walkFields = { velocity: vector, acceleration: optional(positive), face: optional(flag) };

const state = { ground: grounds, walk: walks, flight: flights, earlyJump: earlyJumps, drop: drops };

export const characters = {
  fields: { character: optional(characterOptions) },
  traits: { character: ({ character }) => character },
  state,
  saved: {
    ground: savedAsIs(grounds, optional(object<Ground>({ entity: name, normal: direction }))),
    walk: savedAsIs(walks, optional(object<Walk>(walkFields))),
    flight: savedAsIs(
      flights,
      optional(
        object<Flight>({
          coyoteUntil: optional(deadline),
          carried: optional(computedVector),
          jump: optional(oneOf('cuttable', 'whole')),
        }),
      ),
    ),
    earlyJump: savedAsIs(
      earlyJumps,
      optional(
        object<EarlyJump>({ height: positive, canCut: optional(flag), until: deadline, isOptional: optional(flag) }),
      ),
    ),
    drop: savedAsIs(drops, optional(flag)),
  },
  commands: {
    walk: { fields: { id, ...walkFields }, apply: toEntity(walk) },
    jump: { fields: { id, height: positive, inAir: optional(flag), canCut: optional(flag) }, apply: toEntity(jump) },
    cutJump: { fields: { id }, apply: toEntity(cutJump) },
    drop: { fields: { id }, apply: toEntity(drop) },
  },
  cmd: (make) => ({
    walk: (id, velocity, options) => make('walk', { id, velocity }, options),
    jump: (id, options) => make('jump', { id }, options),
    cutJump: (id) => make('cutJump', { id }),
    drop: (id) => make('drop', { id }),
  }),
  events: {
    land: ['entity', 'ground'],
    takeOff: ['entity', 'ground'],
    crush: ['entity', 'by', 'against'],
    ledge: ['entity'],
  },
  caches: [characterCache],
  systems: { expireJumps },
  listens: [
    spawned.on(standUpright),
    changed.on(standUpright),
    overruled.on(giveUpWalk),
    teleporting.on(leaveByTeleport),
    retired.on(retireCharacter),
    unlinking.on(loseGround),
  ],
} satisfies Feature<CharacterTypes, typeof state>;
