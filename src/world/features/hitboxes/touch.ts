/** Bodies that hurt on touch. Such a hitbox follows from an entity's traits, so it is never opened, closed or saved. */
import { names, object, optional, positive } from '../../../check';
import { HUGE } from '../../../geometry/arithmetic';
import { shape, type Collider } from '../../../geometry/shapes';
import { CachePart, State, TickContext, traitsOf, type EntityRecord } from '../../kernel';
import { scalingAttackFields, type BodyDefinition } from '../../model';
import { SlotSet } from '../../store';
import { scaled } from '../hits';
import { openHitboxes, type Hitbox } from './state';
import type { HitboxTypes, Touch } from './types';

const DEFAULT_INTERVAL = 0.5;

export const touchParser = object<Touch>({
  ...scalingAttackFields,
  rehitEvery: optional(positive),
  mask: optional(names),
  shape: optional(shape),
});

/** A touch with no shape of its own. It is the entity's body, and so does not turn with the facing. */
export const isBody = (hitbox: Hitbox): boolean => hitbox.touch === 'body';

/** Physics may keep solids a hair apart, so a body touches what is this near. */
export const skinOf = ({ reach }: Collider): number => (reach === HUGE ? 1 : reach) / 100;

const made = new WeakMap<EntityRecord, Hitbox>();

/** A damage that scales is read afresh on every tick. */
export function touchOf(state: State, record: EntityRecord): Hitbox | undefined {
  const { touch, shape: body } = traitsOf<HitboxTypes['traits']>(record);
  const shape = touch?.shape ?? body;
  if (!touch || !shape || !record.alive) return undefined;
  let hitbox = made.get(record);
  if (!hitbox || typeof touch.damage === 'object') {
    const id = `${record.id}/touch`;
    hitbox = {
      id,
      definition: { name: 'touch', rehitEvery: DEFAULT_INTERVAL, ...scaled(state, record.id, touch), shape },
      source: record.id,
      play: 0,
      swing: id,
      sweptFrom: 0,
      testedFrom: 0,
      until: undefined,
      closing: undefined,
      maxTargets: undefined,
      touch: touch.shape ? 'shape' : 'body',
    };
    made.set(record, hitbox);
  }
  return hitbox;
}

/** An entity's touch, if it has one, and then its open hitboxes. */
export function hitboxesOf(state: State, slot: number): readonly Hitbox[] {
  const touch = touchOf(state, state.at(slot));
  return touch ? [touch, ...openHitboxes.get(state, slot)] : openHitboxes.get(state, slot);
}

/** Who has a touch or an open hitbox. */
export const attackers = new CachePart((cache) => {
  const members = new SlotSet();
  const update = (slot: number): void => {
    const record = cache.records[slot];
    members.toggle(
      slot,
      !!record && (openHitboxes.get(cache.state, slot).length > 0 || !!touchOf(cache.state, record)),
    );
  };
  cache.watchRecords(update);
  cache.watch(openHitboxes, update);
  return members;
});

export function checkTouch(context: TickContext, slot: number): void {
  const { touch, shape }: BodyDefinition & HitboxTypes['traits'] = traitsOf(context.state.at(slot));
  if (!touch || touch.shape || shape) return;
  const fix = 'Give the entity a shape, or give touch one.';
  context.warn('shapelessTouch', `An entity has touch but no shape, so it touches nothing. ${fix}`);
}
