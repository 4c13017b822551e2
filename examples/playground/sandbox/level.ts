import { cone, createWorld, defineClip, sphere, type Clip, type EntityDefinition, type Vec } from 'rx-combat';
import type { TiledData } from 'rx-combat/importers';
import type { Scene } from '../../scene';
import { fighters } from './game';
import { sandbox } from './scene';

const MOST_RINGS = 60;

/** A map brings no clips of its own. */
const slash = (radius: number): Clip<2> =>
  defineClip({
    name: 'slash',
    duration: 0.4,
    hitboxes: [{ name: 'blade', from: 0.1, to: 0.2, shape: cone({ range: 4 * radius, fovDegrees: 120 }), damage: 20 }],
    markers: [{ name: 'whoosh', at: 0.1 }],
    cancels: [{ from: 0.25, to: 0.4 }],
  });

/** Points about `centre`, nearest ring first. */
function* around([x, y]: Vec<2>, spacing: number): Generator<Vec<2>> {
  for (let ring = 0; ring <= MOST_RINGS; ring++) {
    for (let down = -ring; down <= ring; down++) {
      const stride = Math.abs(down) === ring ? 1 : 2 * ring;
      for (let across = -ring; across <= ring; across += stride) yield [x + across * spacing, y + down * spacing];
    }
  }
}

/** A map, with the hero and the dummy on the open ground nearest to its first spawn point, or else to its middle. */
export function levelFor(title: string, level: EntityDefinition<2, TiledData>[], tileSize: number): Scene {
  const radius = 0.4 * tileSize;
  const gap = 3 * radius;
  const mean = (axis: 0 | 1): number => level.reduce((sum, { position }) => sum + position![axis], 0) / level.length;
  const start = level.find(({ data }) => data?.tiled.role === 'spawn')?.position ?? [mean(0), mean(1)];
  const { snapshot } = createWorld({ dimensions: 2, entities: level });
  const isOpen = ([x, y]: Vec<2>): boolean =>
    [0, gap / 2, gap].every((ahead) => snapshot.overlap(sphere(radius), [x + ahead, y]).length === 0);
  const [x, y] = [...around(start, tileSize / 2)].find(isOpen) ?? start;
  const entities = [...fighters(radius, [x, y], [x + gap, y]), ...level];
  return sandbox(title, 'Walk round your map to try its walls and triggers.', entities, [slash(radius)]);
}
