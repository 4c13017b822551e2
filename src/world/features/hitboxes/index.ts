/** Hitboxes, from their opening to the hits that they find. */
import { integerFrom, name, nonNegative, object, oneOf, optional, refine } from '../../../check';
import { count, deadline, retired, savedList, toEntity, type Feature } from '../../kernel';
import { checkPlacement, hitboxFields } from '../../model';
import { compareText, EMPTY } from '../../store';
import { interrupted } from '../clips';
import { despawnHitbox, removeHitboxes, setHitbox, spawnHitbox } from './opening';
import { hitboxOwners, hitRecords, openHitboxes, type Hitbox, type HitRecord } from './state';
import { admitMore, removeSpent, test } from './testing';
import type { HitboxTypes } from './types';

export { liveHitboxes } from './opening';
export { hitboxOwners } from './state';
export type { HitboxTypes, LiveHitbox } from './types';

const savedHitbox = object<Hitbox>({
  id: name,
  definition: refine(object(hitboxFields), checkPlacement),
  source: name,
  play: count,
  swing: name,
  sweptFrom: count,
  testedFrom: count,
  until: optional(deadline),
  closing: optional(oneOf('disabled', 'finished')),
  maxTargets: optional(integerFrom(1)),
});

const state = { hitboxes: openHitboxes, strikes: hitRecords };

export const hitboxes = {
  state,
  saved: {
    hitboxes: savedList(openHitboxes, savedHitbox),
    strikes: savedList(
      hitRecords,
      object<HitRecord>({ swing: name, target: name, time: nonNegative }),
      (a, b) => compareText(a.swing, b.swing) || compareText(a.target, b.target),
    ),
  },
  commands: {
    spawnHitbox: {
      fields: {
        owner: name,
        ...hitboxFields,
        source: optional(name),
        duration: optional(nonNegative),
        maxTargets: optional(integerFrom(1)),
        id: optional(name),
        play: optional(integerFrom(1)),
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
  events: { hitboxSpawn: ['owner'], hitboxDespawn: ['owner'] },
  caches: [hitboxOwners],
  systems: { test, admitMore, removeSpent },
  listens: [
    interrupted.on((context, slot, play, reason) =>
      removeHitboxes(context, slot, (hitbox) => (hitbox.play === play ? reason : undefined)),
    ),
    retired.on((context, slot, reason) => {
      removeHitboxes(context, slot, () => reason);
      hitRecords.set(context.state, slot, EMPTY);
    }),
  ],
} satisfies Feature<HitboxTypes, typeof state>;
