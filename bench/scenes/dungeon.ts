/** Recast's sample dungeon, as glTF. It is not in the repository, so it may be missing. */
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createWorld, ray, sphere, type Vec } from 'rx-combat';
import { readGltf } from 'rx-combat/gltf';
import { boundsOf, type Level } from './level';

const DUNGEON = '../shared/samples/gltf/dungeon.gltf';

/** Every body of the dungeon, as one list of triangles. Its spots are indoors, on level floor, with room to stand. */
export async function readDungeon(): Promise<Omit<Level, 'side'> | undefined> {
  if (!existsSync(DUNGEON)) return undefined;
  const read = (name: string): Uint8Array => readFileSync(join(dirname(DUNGEON), name));
  const { snapshot } = createWorld({ dimensions: 3, ...(await readGltf(readFileSync(DUNGEON), { read })).level() });
  const vertices = snapshot.ids().flatMap((id) => snapshot.triangles(id) ?? []);
  const [low, high] = boundsOf(vertices);
  function spot(random: () => number): Vec<3> {
    const from = low.map((part, axis) => part + (high[axis]! - part) * random()) as unknown as Vec<3>;
    const [floor, ceiling] = [-1, 1].map((way) => snapshot.raycast(ray(from, [0, way, 0])));
    if (!floor || !ceiling || floor.normal[1] < 0.99) return spot(random);
    const [x, y, z] = floor.point;
    return snapshot.overlap(sphere(0.9), [x, y + 1, z]).length === 0 ? floor.point : spot(random);
  }
  return { vertices, indices: Array.from({ length: vertices.length / 3 }, (_, i) => i), spot };
}
