/** Where entities can be hit, instant shots, and the stages through which every hit lands. */
import {
  dictionary,
  flag,
  integerFrom,
  name,
  names,
  nonNegative,
  nullable,
  object,
  optional,
  refine,
} from '../../../check';
import type { Fields } from '../../../check';
import { direction, vector } from '../../../geometry/vector';
import { ATTACK_ROUTES, Local, Pending, runStages, State, TickContext, type Feature } from '../../kernel';
import {
  checkPlacement,
  hitFields,
  hurtboxFields,
  scalingAttackFields,
  type AttackDefinition,
  type HitAttempt,
} from '../../model';
import { whyUnhurtable } from '../health';
import { traceShot } from './hitscan';
import { hurtboxBounds } from './hurtboxes';
import { hittables, isHittable } from './targets';
import type { HitscanOptions, HitTypes } from './types';

export { CarriedShape, type KeyTimes } from './carried';
export { firstContact, searchStretches } from './first-contact';
export { traceShot } from './hitscan';
export { carriedPose, liveHurtboxes, struckHurtbox, volumeOf } from './hurtboxes';
export { scaled } from './scaled';
export { canHit, hittables, indexesOfTargets, isHittable } from './targets';
export type { HitscanOptions, HitTypes, LiveHurtbox } from './types';

export const hitscanFields: Fields<HitscanOptions> = {
  source: optional(nullable(name)),
  origin: vector,
  direction,
  range: optional(nonNegative),
  pierce: optional(integerFrom(0)),
  mask: optional(names),
  ...(scalingAttackFields as Fields<AttackDefinition>),
};

const hitAttempt = object(hitFields);
const pending = new Local<Pending<HitAttempt>[]>('tick', () => []);

/** A debugging tool's listener. It is told of each `cmd.hitscan`, with a fork of the state, and must change nothing. */
export const shotWatchers = new Local('world', () => new Set<(state: State, shot: HitscanOptions) => void>());

/** Keeps a hit for the next `land`. */
export function queueHit(context: TickContext, attempt: HitAttempt, cause = context.cause): void {
  pending.get(context).push(new Pending(attempt, cause));
}

/** Takes the waiting hits through the stages, and announces each on `hit$` or `hitBlocked$`. */
function land(context: TickContext): void {
  const { tick } = context;
  const items = pending.get(context).splice(0);
  runStages(context, 'hit', hitAttempt, items);
  for (const { attempt, blocked, cause } of items) {
    context.cause = cause;
    context.emit<HitTypes['events']>(
      blocked === undefined
        ? { kind: 'hit', tick, ...attempt }
        : { kind: 'hitBlocked', tick, ...attempt, reason: blocked },
    );
  }
  context.cause = undefined;
}

export const hits = {
  fields: { hurtboxes: optional(dictionary(refine(object(hurtboxFields), checkPlacement))), hittable: optional(flag) },
  traits: { hurtboxes: ({ hurtboxes }) => hurtboxes, hittable: ({ hittable }) => hittable },
  commands: {
    hit: {
      fields: hitFields,
      isLate: true,
      apply(context, { type: _type, ...attempt }) {
        const { state } = context;
        const target = state.find(attempt.target);
        return target && isHittable(state, target) ? queueHit(context, attempt) : whyUnhurtable(state, attempt.target);
      },
    },
    hitscan: {
      fields: hitscanFields,
      isLate: true,
      apply(context, shot) {
        const cache = context.cache();
        for (const watcher of shotWatchers.get(context)) watcher(cache.state, shot);
        for (const attempt of traceShot(cache, context.state, shot)) queueHit(context, attempt);
      },
    },
  },
  cmd: (make) => ({ hit: (attempt) => make('hit', {}, attempt), hitscan: (options) => make('hitscan', {}, options) }),
  events: { hit: ATTACK_ROUTES, hitBlocked: ATTACK_ROUTES },
  caches: [hurtboxBounds, hittables],
  systems: { land },
} satisfies Feature<HitTypes>;
