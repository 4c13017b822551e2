/** Real files, with three.js as the oracle. */
import { readFileSync } from 'node:fs';
import { capsule } from 'rx-combat';
import { readGltf } from 'rx-combat/gltf';
import { Vector3 } from 'three';
import { beforeAll, describe, expect, it } from 'vitest';
import { hasSamples, samplePath } from '../importers/samples';
import { playing, trianglesOf } from './draft';
import { byKeys, furthest, inThree } from './three';

const bytesOf = (name: string) => readFileSync(samplePath(`gltf/${name}`));

describe.skipIf(!hasSamples)('the knight', () => {
  const ends = [
    [0, 0, 0],
    [0, 1.3, 0],
  ];
  const blade = { name: 'blade', bone: 'handslot.r', shape: capsule({ radius: 0.1, from: ends[0], to: ends[1] }) };
  let knight, three, attacks: string[];
  beforeAll(async () => {
    [knight, three] = await Promise.all([readGltf(bytesOf('knight.glb')), inThree(bytesOf('knight.glb'))]);
    attacks = knight.animations.filter((name) => name.includes('Attack'));
  });

  it('has names as the file spells them, and a clip for every animation', () => {
    expect([knight.animations.length, attacks.length, knight.bones.length]).toEqual([76, 16, 57]);
    for (const name of knight.animations)
      expect(knight.clip(name, { hitboxes: [blade], rootMotion: 'root' }).name).toBe(name);
  });

  it('keeps its blade within 1 cm of three.js on every attack, with few keys to spare', () => {
    for (const name of attacks) {
      const { duration, hitboxes } = knight.clip(name, { hitboxes: [blade] });
      const { keys } = hitboxes[0];
      const follow = three.follow(name, blade.bone, ends);
      const truth = Array.from({ length: duration * 1000 }, (_, i) => ({ time: i / 1000, points: follow(i / 1000) }));
      const errorOf = (some, from = 0, to = duration) =>
        Math.max(
          ...truth
            .slice(from * 1000, to * 1000 + 1)
            .map(({ time, points }) => furthest(byKeys(some, time, ends), points)),
        );
      expect(errorOf(keys), name).toBeLessThan(0.01);
      for (let i = 1; i < keys.length - 1; i++)
        expect(
          errorOf(keys.toSpliced(i, 1), keys[i - 1].at, keys[i + 1].at),
          `${name} without key ${i}`,
        ).toBeGreaterThan(0.009);
    }
  });

  it('has that blade in a world too, on every tick', () => {
    for (const name of attacks) {
      const world = playing(knight.clip(name, { hitboxes: [blade], origin: [0, -0.9, 0] }), { position: [0, 0.9, 0] });
      const follow = three.follow(name, blade.bone, ends);
      for (; world.snapshot.get('hero').clip; world.step()) {
        const [{ position, axes }] = world.snapshot.hitboxes();
        const placed = ends.map(([, y]) => new Vector3(...position).addScaledVector(new Vector3(...axes[1]), y));
        expect(furthest(placed, follow(world.snapshot.get('hero').clip.time)), name).toBeLessThan(0.01);
      }
    }
  });
});

describe.skipIf(!hasSamples)('a level', () => {
  it.each(['stairs.glb', 'doorway.glb', 'knight.glb'])('of %s has the surfaces that three.js draws', async (name) => {
    const triangles = trianglesOf((await readGltf(bytesOf(name))).level({ idPrefix: '' }));
    const { named } = await inThree(bytesOf(name));
    const drawn = [...named].filter(([, node]) => node.isMesh);
    expect(Object.keys(triangles).sort()).toEqual(drawn.map(([id]) => id).sort());
    // The area, and the centre of that area, do not depend on the order of triangles or of their corners.
    const measure = (corners: Vector3[]) => {
      const centre = new Vector3();
      let total = 0;
      for (let i = 0; i < corners.length; i += 3) {
        const [a, b, c] = corners.slice(i, i + 3);
        const area = b.clone().sub(a).cross(c.clone().sub(a)).length() / 2;
        centre.addScaledVector(a.clone().add(b).add(c), area / 3);
        total += area;
      }
      return [total, ...centre.divideScalar(total)];
    };
    for (const [id, node] of drawn) {
      const corners = Array.from(node.geometry.index.array, (i) =>
        node.localToWorld(node.getVertexPosition(i, new Vector3())),
      );
      const ours = triangles[id].flat().map((corner) => new Vector3(...corner));
      expect(measure(ours), id).toEqual(measure(corners).map((value) => expect.closeTo(value, 4)));
    }
  });
});
