import { fromTiled } from 'rx-combat/importers';
import { describe, expect, it } from 'vitest';
import { hasSamples, MAPS, sample } from './samples';
import { areaOf, boundsOf, contains, toHundredths } from './shapes';

const load = (name, options = {}, edit = (text) => text) =>
  fromTiled(edit(sample(MAPS[name])), { read: sample, path: MAPS[name], ...options });
const object = (entities, id) => entities.find(({ data }) => data.tiled.id === id);
const inLayer = (entities, layer) => entities.filter(({ data }) => data.tiled.layer === layer);

/** The number of cells in a layer, from the ground that it covers when its tiles have no collision shapes. */
function cellsIn(name, layer, side) {
  const plain = (text) => text.replaceAll('"objectgroup":', '"unused":').replace(/<tile id[^]*<\/tile>/, '');
  const bodies = inLayer(load(name, { layers: { [layer]: 'solid' } }, plain), layer);
  return bodies.reduce((sum, body) => sum + areaOf(body), 0) / (side * side);
}

describe.skipIf(!hasSamples)('real Tiled maps', () => {
  it.each(
    Object.entries({
      complexJson: 5,
      complexXml: 5,
      infinite: 4,
      objects: 38,
      platformer: 19,
      templates: 3,
      gzip: 4,
      zstandard: 4,
      capsule: 2,
      made: 4,
    }),
  )('%s has %i objects', (name, count) => {
    expect(new Set(load(name).flatMap(({ data }) => data.tiled.id ?? [])).size).toBe(count);
  });

  it.each([
    ['complexJson', 4, [13.95, 116.38, 35.91, 138.33]],
    ['complexXml', 4, [13.95, 116.38, 35.91, 138.33]],
    ['infinite', 2, [55.25, 81.23, 65.25, 93.41]],
    ['objects', 2, [176, 32, 272, 128]],
    ['objects', 5, [560.67, 32.67, 652.58, 124.58]],
    ['objects', 7, [464, 160, 512, 256]],
    ['objects', 45, [704, 178.75, 794.51, 269.25]],
    ['platformer', 13, [104, 34, 136, 66]],
    ['templates', 2, [98.5, 46.24, 162.16, 84.52]],
    ['templates', 7, [141.33, 116, 173.33, 148]],
    ['gzip', 4, [424, 35, 638, 212]],
    ['zstandard', 4, [424, 35, 638, 212]],
    ['capsule', 1, [8, 8, 24, 56]],
    ['made', 1, [119, 190, 119, 190]],
    ['made', 2, [133, 182, 143, 202]],
    ['made', 3, [183, 250, 191, 266]],
  ])('%s: the shape of object %i spans %j', (name, id, bounds) => {
    expect(toHundredths(boundsOf(object(load(name), id)))).toEqual(bounds);
  });

  it.each([
    ['complexJson', 'PlayerLayer', 16, 37],
    ['complexXml', 'PlayerLayer', 16, 37],
    ['infinite', 'Ground', 16, 580],
    ['platformer', 'Main Layer', 16, 175],
    ['gzip', 'Tile Layer 1', 32, 161],
    ['zstandard', 'Tile Layer 1', 32, 161],
  ])('%s: the cells of %s are all found', (name, layer, side, cells) => {
    expect(cellsIn(name, layer, side)).toBe(cells);
  });

  it('a map saved as both JSON and TMX gives the same entities', () => {
    expect(load('complexJson')).toEqual(load('complexXml'));
  });

  it('complex: PlayerLayer has 7 collision shapes, which is all there is of it when it is not solid', () => {
    const entities = load('complexXml', {}, (text) => text.replace('name="solid"', 'name="other"'));
    const types = inLayer(entities, 'PlayerLayer').map(({ shape }) => shape?.type ?? 'point');
    expect(types.sort()).toEqual(['box', 'point', 'point', 'point', 'point', 'polygon', 'polygon']);
  });

  it('infinite: chunks lie at negative coordinates, and a template gives the coin its class', () => {
    const entities = load('infinite', { layers: { Ground: 'solid' } });
    const sides = inLayer(entities, 'Ground').map(boundsOf);
    const extent = [Math.min, Math.min, Math.max, Math.max].map(
      (most, i) => most(...sides.map((side) => side[i])) / 16,
    );
    expect(extent).toEqual([-36, -28, 57 + 1, 39 + 1]);
    expect(object(entities, 2)).toMatchObject({ tags: ['Collectable'], trigger: true });
    expect(object(entities, 2).data.tiled.properties).toEqual({
      item: 'coin',
      tileset: 'prop',
      listprop: ['#ff5644da', '#ffaa0000'],
      listprop2: [1.4],
      listpropempty: [],
    });
    expect(object(entities, 4).data.tiled.class).toBe('Collectable');
  });

  it('platformer: 8 coins, and 175 shapes, 4 of them flipped, that merge into far fewer bodies', () => {
    const entities = load('platformer');
    expect(entities.filter(({ tags }) => tags?.includes('Coin'))).toHaveLength(8);

    const map = JSON.parse(sample(MAPS.platformer));
    const main = map.layers.find(({ name }) => name === 'Main Layer');
    const alone = main.data.flatMap((gid, i) => {
      const data = main.data.map((_, k) => (k === i ? gid : 0));
      return gid === 0 ? [] : fromTiled({ ...map, layers: [{ ...main, data }] }).map((body) => ({ gid, body }));
    });
    expect(alone).toHaveLength(175);
    expect(alone.filter(({ gid }) => gid >= 0x20000000)).toHaveLength(4);

    const merged = inLayer(entities, 'Main Layer');
    expect(merged.length).toBeLessThan(80);
    for (let x = 1.3; x < 32 * 16; x += 4) {
      for (let y = 0.6; y < 16 * 16; y += 4) {
        if (merged.some((body) => contains(body, [x, y])) !== alone.some(({ body }) => contains(body, [x, y])))
          expect.fail(`${x}, ${y}`);
      }
    }
  });

  it('capsule: the radius is half the shorter side', () => {
    expect(object(load('capsule'), 1).shape).toEqual({ type: 'capsule', radius: 8, from: [0, -16], to: [0, 16] });
  });

  it('made: offsets add up, and each flip moves the collision shape', () => {
    const entities = load('made');
    expect(object(entities, 3).data.tiled.bounds).toEqual([159, 234, 191, 266]);
    const cells = inLayer(entities, 'flips').map(boundsOf);
    expect(cells).toContainEqual([144, 216, 148, 224]);
    expect(cells).toContainEqual([100, 240, 104, 248]);
  });
});
