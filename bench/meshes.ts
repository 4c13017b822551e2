/**
 * Rays at a level that is one mesh, and the building of a large mesh, beside Rapier 3D SIMD and three-mesh-bvh.
 * Each peer is asked in its quickest way. The dungeon is used too, where the samples are present.
 */
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { createWorld, defineMesh, mesh, ray, type Vec } from 'rx-combat';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { alternate, bytesInUse, figure, ms, seeded } from './measure';
import { costRow, speedRow, type Row } from './row';
import { readDungeon } from './scenes/dungeon';
import { boundsOf, generateLevel } from './scenes/level';

const RAYS = 10_000;

/** Rapier works in 32 bits, and now and then misjudges a graze. */
const TOLERANCE = 0.01;
const GRAZES_ALLOWED = 5;

interface Triangles {
  readonly vertices: Float32Array;
  readonly indices: Uint32Array;
}

const typed = ({ vertices, indices }: { vertices: number[]; indices: number[] }): Triangles => ({
  vertices: Float32Array.from(vertices),
  indices: Uint32Array.from(indices),
});

function buildThree({ vertices, indices }: Triangles): MeshBVH {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(vertices, 3));
  // It reorders the indices that it is given.
  return new MeshBVH(geometry.setIndex(new BufferAttribute(indices.slice(), 1)));
}

/** The rays start anywhere within the level's bounds, and go any way. */
function castRays(name: string, triangles: Triangles): Row[] {
  const random = seeded(3);
  const meshes = { level: defineMesh(triangles) };
  const { snapshot } = createWorld({ dimensions: 3, meshes, entities: [{ shape: mesh('level') }] });
  const rapier = new RAPIER.World({ x: 0, y: 0, z: 0 });
  rapier.createCollider(RAPIER.ColliderDesc.trimesh(triangles.vertices, triangles.indices));
  rapier.step();
  const three = buildThree(triangles);

  const [low, high] = boundsOf(triangles.vertices);
  const vector = (from: readonly number[], to: readonly number[]) =>
    from.map((part, axis) => Math.fround(part + (to[axis]! - part) * random())) as unknown as Vec<3>;
  const ours = Array.from({ length: RAYS }, () => ray(vector(low, high), vector([-1, -1, -1], [1, 1, 1])));
  const threes = ours.map(({ origin, direction }) => new Ray(new Vector3(...origin), new Vector3(...direction)));
  const rapiers = threes.map(({ origin, direction }) => new RAPIER.Ray(origin, direction));

  const disagreements = ours.filter((line, i) => {
    const distance = snapshot.raycast(line)?.distance ?? -1;
    const theirs = [
      rapier.castRay(rapiers[i]!, 1e4, true)?.timeOfImpact,
      three.raycastFirst(threes[i]!, DoubleSide)?.distance,
    ];
    return theirs.some((peer = -1) => Math.abs(peer - distance) > TOLERANCE);
  }).length;
  if (disagreements > GRAZES_ALLOWED)
    throw new Error(`meshes: the peers disagree on ${disagreements} rays at ${name}.`);

  const times = alternate({
    ours: () => ours.forEach((line) => snapshot.raycast(line)),
    rapier: () => rapiers.forEach((line) => rapier.castRay(line, 1e4, true)),
    three: () => threes.forEach((line) => three.raycastFirst(line, DoubleSide)),
  });
  rapier.free();
  const work = `10,000 nearest rays at ${name}, ${figure(triangles.indices.length / 3)} triangles`;
  return [
    speedRow(work, times.ours, 'Rapier 3D SIMD', times.rapier, 2),
    speedRow('the same', times.ours, 'three-mesh-bvh', times.three),
  ];
}

function build(small: Triangles, large: Triangles): Row[] {
  const sides = { small: () => defineMesh(small), large: () => defineMesh(large), three: () => buildThree(large) };
  const times = alternate(sides, { rounds: 9 });
  const [few, many] = [small.indices.length / 3, large.indices.length / 3];
  const before = bytesInUse();
  const kept = [sides.large()];
  const bytes = (bytesInUse() - before) / kept.length;
  const row = costRow(`building a mesh of ${figure(many)} triangles`, times.large, 'three-mesh-bvh', times.three, 3);
  return [
    { ...row, ours: `${ms(times.large)}, ${figure(bytes / many)} bytes a triangle` },
    costRow(
      'the same, for each 10,000',
      (times.large * 1e4) / many,
      `of ${figure(few)}`,
      (times.small * 1e4) / few,
      1.5,
    ),
  ];
}

export default async function meshes(): Promise<Row[]> {
  await RAPIER.init();
  const level = typed(generateLevel());
  const dungeon = await readDungeon();
  const inDungeon = dungeon ? castRays('the dungeon', typed(dungeon)) : [];
  return [...castRays('a generated level', level), ...inDungeon, ...build(level, typed(generateLevel(16)))];
}
