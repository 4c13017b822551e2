/** Hitboxes, from their opening to the hits that they find. */
import { integerFrom, mustBe, name, nonNegative, object, oneOf, optional, refine, type Fields } from '../../../check';
import {
  amount,
  changed,
  computedVector,
  count,
  deadline,
  retired,
  savedAsIs,
  savedList,
  spawned,
  toEntity,
  type Feature,
} from '../../kernel';
import { checkPlacement, hitboxFields, type HitboxDefinition } from '../../model';
import { compareText, EMPTY } from '../../store';
import { interrupted } from '../clips';
import { reaches } from './in-reach';
import { despawnHitbox, removeHitboxes, setHitbox, spawnHitbox } from './opening';
import { hitboxOwners, hitRecords, openHitboxes, stances, stoppedSwings } from './state';
import type { Hitbox, HitRecord, Stance } from './state';
import { swingers } from './sweep';
import { admitMore, removeSpent, test } from './testing';
import { attackers, checkTouch, touchParser } from './touch';
import type { HitboxTypes } from './types';

export { candidateOn, whyExempt } from './candidates';
export { solidBetween } from './cover';
export { liveHitboxes } from './opening';
export { hitRecords, isStopped, type Hitbox } from './state';
export { HitboxSweep, type MovedWorld } from './sweep';
export { testWatchers } from './testing';
export { attackers, hitboxesOf } from './touch';
export type { ClashingHitbox, HitboxTypes, LiveHitbox, Touch } from './types';

const windowOfKeys = refine(object({ from: nonNegative, to: nonNegative, cycle: count }), ({ from, to }) => {
  if (to < from) throw mustBe(to, `no earlier than from, ${from}`).within('to');
});

const hitbox = object<Omit<Hitbox, 'touch'>>({
  id: name,
  definition: refine(object<HitboxDefinition>({ ...hitboxFields, damage: optional(amount) }), checkPlacement),
  source: name,
  play: count,
  swing: name,
  sweptFrom: count,
  testedFrom: count,
  until: optional(deadline),
  closing: optional(oneOf('disabled', 'finished')),
  maxTargets: optional(integerFrom(1)),
  arc: optional(object({ zero: amount, from: amount, to: optional(amount) })),
});

const savedHitbox = refine(hitbox, ({ arc, definition }) => {
  if (!arc !== !definition.keys) throw mustBe(arc, 'given exactly when the hitbox has keys').within('arc');
});

const state = { hitboxes: openHitboxes, strikes: hitRecords, stoppedSwings, stance: stances };

export const hitboxes = {
  fields: { touch: optional(touchParser) },
  traits: { touch: ({ touch }) => touch },
  state,
  saved: {
    hitboxes: savedList(openHitboxes, savedHitbox),
    strikes: savedList(
      hitRecords,
      object<HitRecord>({ swing: name, target: name, time: nonNegative }),
      (a, b) => compareText(a.swing, b.swing) || compareText(a.target, b.target),
    ),
    stoppedSwings: savedList(stoppedSwings, name, compareText),
    stance: savedAsIs(
      stances,
      optional(object<Stance>({ play: count, position: computedVector, facing: computedVector })),
    ),
  },
  commands: {
    spawnHitbox: {
      fields: {
        owner: name,
        ...(hitboxFields as Fields<HitboxDefinition>),
        source: optional(name),
        duration: optional(nonNegative),
        maxTargets: optional(integerFrom(1)),
        id: optional(name),
        play: optional(integerFrom(1)),
        window: optional(windowOfKeys),
      },
      refine: checkPlacement,
      apply: toEntity(spawnHitbox, 'owner'),
    },
    despawnHitbox: { fields: { owner: name, hitbox: name }, apply: toEntity(despawnHitbox, 'owner') },
    setHitbox: {
      fields: {
        owner: name,
        hitbox: name,
        fields: object({ mask: hitboxFields.mask, stoppedBy: hitboxFields.stoppedBy }),
      },
      apply: toEntity(setHitbox, 'owner'),
    },
  },
  cmd: (make) => ({
    spawnHitbox: (options) => make('spawnHitbox', {}, options),
    despawnHitbox: (owner, hitbox) => make('despawnHitbox', { owner, hitbox }),
    setHitbox: (owner, hitbox, fields) => make('setHitbox', { owner, hitbox, fields }),
  }),
  events: { hitboxSpawn: ['owner'], hitboxDespawn: ['owner'], hitboxClash: ['a', 'b'] },
  caches: [reaches, hitboxOwners, attackers, swingers],
  systems: { test, admitMore, removeSpent },
  listens: [
    interrupted.on((context, slot, play, reason) =>
      removeHitboxes(context, slot, (hitbox) => (hitbox.play === play.number ? reason : undefined), play),
    ),
    spawned.on(checkTouch),
    changed.on(checkTouch),
    retired.on((context, slot, reason) => {
      removeHitboxes(context, slot, () => reason);
      hitRecords.set(context.state, slot, EMPTY);
      stoppedSwings.set(context.state, slot, EMPTY);
    }),
  ],
} satisfies Feature<HitboxTypes, typeof state>;
