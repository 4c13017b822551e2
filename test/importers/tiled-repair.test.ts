import fc from 'fast-check';
import { createWorld } from 'rx-combat';
import { fromTiled } from 'rx-combat/importers';
import { describe, expect, it } from 'vitest';
import { map, objectLayer, points, shapedTile, tileLayer, tileset } from './builders';
import { areaOf, boundsOf, contains } from './shapes';

const load = (corners, more = {}) => fromTiled(map([objectLayer([{ polygon: points(...corners), ...more }])]));
const pairs = (text) => text.split(' ').map((pair) => pair.split(',').map(Number));
const totalArea = (entities) => entities.reduce((sum, entity) => sum + areaOf(entity), 0);
const BOW_TIE = pairs('0,0 4,4 4,0 0,4');

describe('a polygon that crosses or touches itself', () => {
  it("becomes pieces that share the object's id and bounds", () => {
    const entities = load(BOW_TIE, { x: 100, y: 50 });
    expect(entities.map(boundsOf)).toEqual([
      [100, 50, 102, 54],
      [102, 50, 104, 54],
    ]);
    expect(entities.map(({ id }) => id)).toEqual(['tiled:1', 'tiled:1#2']);
    for (const { data } of entities) expect(data.tiled).toMatchObject({ id: 1, bounds: [100, 50, 104, 54] });
  });

  it.each([
    ['a last corner past the first edge', '0,0 40,0 40,30 2,30 2,-1', 1141],
    ['two squares that share a corner', '0,0 4,0 4,4 8,4 8,8 4,8 4,4 0,4', 32],
    ['a wall round a room', '0,0 9,0 9,9 0,9 0,0 3,3 3,6 6,6 6,3 3,3', 72],
    ['the same, with the room drawn the same way round', '0,0 9,0 9,9 0,9 0,0 3,3 6,3 6,6 3,6 3,3', 72],
  ])('keeps the area that the editor fills: %s', (_, corners, area) => {
    for (const rotation of [0, 33]) expect(totalArea(load(pairs(corners), { rotation }))).toBeCloseTo(area, 6);
  });

  it('is a closed line if it encloses nothing', () => {
    const twice = pairs('0,0 4,0 0,4 0,0 4,0 0,4');
    expect(new Set(load(twice).map(({ shape }) => shape.type))).toEqual(new Set(['capsule']));
  });

  it('is repaired in a tile too', () => {
    const tilesets = [tileset({ tiles: [shapedTile(0, [{ polygon: points(...BOW_TIE) }])] })];
    expect(totalArea(fromTiled(map([tileLayer([[1, 1]])], { tilesets })))).toBe(16);
  });

  it('covers what the even-odd rule fills, once, with shapes that a world takes', () => {
    const coordinate = fc.integer({ min: 0, max: 5 }).map((step) => step * 8);
    const scribble = fc.array(fc.tuple(coordinate, coordinate), { minLength: 4, maxLength: 10 });
    const threeEdgesAtOnePoint = pairs('16,0 0,16 0,0 0,16 32,16 8,24 8,8 40,40 24,32 8,0');
    const property = fc.property(scribble, (corners) => {
      const entities = load(corners);
      createWorld({ dimensions: 2, entities });
      const filled = entities.filter(({ shape }) => shape && shape.type !== 'capsule');
      for (let i = 0; i < 64; i++) {
        const point = [(i % 8) * 5 + 1.37, (i >> 3) * 5 + 2.113];
        const isInside = contains({ position: [0, 0], shape: { points: corners } }, point);
        expect(filled.filter((entity) => contains(entity, point))).toHaveLength(Number(isInside));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60, examples: [[threeEdgesAtOnePoint]] });
  });

  it('is refused before the work starts if it is a tangle of thousands of crossings', () => {
    const tangle = Array.from({ length: 1000 }, (_, i) => [(i * i * 37) % 1009, (i * 53) % 997]);
    expect(() => load(tangle)).toThrow(/object 1: .*limit of 10000 steps in repairing one polygon/);
  });
});
