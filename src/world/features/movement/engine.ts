/** Keeps a world's physics engine told of its solids. */
import { readVec } from '../../../geometry/vector';
import { Local, QueryCache, TickContext, type EntityRecord } from '../../kernel';
import { meshOf } from '../../model';
import type { PhysicsBody, PhysicsEngine } from '../../physics/physics';

export const physicsEngine = new Local<PhysicsEngine | undefined>('world', () => undefined);

function solidOf(cache: QueryCache, { id, slot, traits, alive }: EntityRecord): PhysicsBody | undefined {
  const { shape, body, trigger, layer, mask } = traits;
  if (!shape || trigger || (!alive && body === 'static')) return undefined;
  const position = readVec(cache.position.values, slot * cache.dimensions, cache.dimensions);
  const { rotation, crowd } = traits;
  const mesh = meshOf(traits, cache.state.constants);
  return {
    ...(rotation !== undefined && { rotation }),
    ...(mesh && { mesh }),
    ...(crowd && { crowd }),
    id,
    body,
    shape,
    layer,
    mask,
    dead: !alive,
    position,
  };
}

/** Call it before the world has any entities. */
export function connectPhysics(context: TickContext, engine: PhysicsEngine): void {
  const cache = context.caches.present;
  physicsEngine.set(context, engine);
  cache.watchRecords((slot, record) => engine.setBody(slot, record && solidOf(cache, record)));
}
