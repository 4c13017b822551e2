/** Keeps a world's physics engine told of its solids. */
import { readVec } from '../../../geometry/vector';
import { Local, QueryCache, TickContext, type EntityRecord } from '../../kernel';
import { characterOf, meshOf } from '../../model';
import type { PhysicsBody, PhysicsEngine } from '../../physics/physics';
import { activeModifiers, maskOf } from '../modifiers';
import { movementTraits } from './state';

export const physicsEngine = new Local<PhysicsEngine | undefined>('world', () => undefined);

function solidOf(cache: QueryCache, record: EntityRecord): PhysicsBody | undefined {
  const { id, slot, traits, alive } = record;
  const { shape, body, trigger, layer, rotation, weight, pushable, oneWay, crowd } = movementTraits(record);
  if (!shape || trigger || (!alive && body === 'static')) return undefined;
  const position = readVec(cache.position.values, slot * cache.dimensions, cache.dimensions);
  const mesh = meshOf(traits, cache.state.constants);
  return {
    ...(rotation !== undefined && { rotation }),
    ...(mesh && { mesh }),
    ...((weight !== undefined || pushable === false) && { weight: pushable === false ? Infinity : weight }),
    ...(oneWay && { oneWay }),
    ...(crowd && { crowd }),
    ...(characterOf(traits) && { isCharacter: true }),
    id,
    body,
    shape,
    layer,
    mask: maskOf(cache.state, record),
    dead: !alive,
    position,
  };
}

/** Call it before the world has any entities. */
export function connectPhysics(context: TickContext, engine: PhysicsEngine): void {
  const cache = context.caches.present;
  /** The slots whose masks are their modifiers'. */
  const masked = new Set<number>();
  const tell = (slot: number, record: EntityRecord | undefined): void =>
    engine.setBody(slot, record && solidOf(cache, record));
  physicsEngine.set(context, engine);
  cache.watchRecords(tell);
  cache.watch(activeModifiers, (slot, all) => {
    const isMasked = all?.some(({ modifier }) => modifier.mask);
    if (isMasked) masked.add(slot);
    if (isMasked || masked.delete(slot)) tell(slot, cache.records[slot]);
  });
}
