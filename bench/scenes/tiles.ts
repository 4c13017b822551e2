import { box, createWorld, sphere, type EntityDefinition, type World } from 'rx-combat';

/** A level of static tiles, with one body that moves above them. */
export function createLevel(tiles: number): World<2> {
  const shape = box([1, 1]);
  const level = Array.from({ length: tiles }, (_, i): EntityDefinition<2> => ({
    shape,
    body: 'static',
    position: [i % 200, -2 - Math.floor(i / 200)],
  }));
  return createWorld({ dimensions: 2, entities: [...level, { id: 'mover', shape: sphere(0.5), velocity: [1, 0] }] });
}
