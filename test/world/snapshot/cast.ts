/** The cast of the specs on space and sensing. */
import { box, sphere, type EntityDefinition, type Sensor, type Vec } from 'rx-combat';

type Fields = EntityDefinition<2, Record<string, unknown>>;

/** A guard at the origin, whose `eyes` reach 100 all round. */
export const watcher = (eyes?: Partial<Sensor<2>>, fields?: Fields): Fields => ({
  id: 'guard',
  sensors: { eyes: { shape: sphere(100), ...eyes } },
  ...fields,
});

export const point = (id: string, position: Vec<2>, fields?: Fields): Fields => ({ id, position, ...fields });

export const wall = (id: string, position: Vec<2>, size: Vec<2>, fields?: Fields): Fields =>
  point(id, position, { shape: box(size), body: 'static', ...fields });

/** Marbles that stand for the events about the entity of the same name. */
export const named = { a: { entity: 'a' }, b: { entity: 'b' }, c: { entity: 'c' } };
