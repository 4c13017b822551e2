/**
 * 10,000 nearest rays among 10,000 static spheres and boxes, each of its own size, beside Rapier 3D SIMD.
 * Rapier has colliders without bodies, and is asked only for the collider and the distance, which is its quickest cast.
 */
import RAPIER from '@dimforge/rapier3d-simd-compat';
import { box, createWorld, ray, sphere, type EntityDefinition, type Vec } from 'rx-combat';
import { alternate, seeded } from './measure';
import { speedRow, type Row } from './row';

const COUNT = 10_000;
const SIDE = 200;
const TARGET = 1.5;

/** Rapier works in 32 bits, so at this scale it is off by up to about this much, and now and then misjudges a graze. */
const TOLERANCE = 0.02;
const GRAZES_ALLOWED = 5;

const toRapier = ([x, y, z]: Vec<3>) => ({ x, y, z });

export default async function rays(): Promise<Row[]> {
  await RAPIER.init();
  const random = seeded(3);
  const between = (low: number, high: number) => Math.fround(low + (high - low) * random());
  const vector = (low: number, high: number): Vec<3> => [between(low, high), between(low, high), between(low, high)];

  const rapier = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const ids = new Map<number, string>();
  const entities = Array.from({ length: COUNT }, (_, i): EntityDefinition<3> => {
    const [id, position, half] = [`body ${i}`, vector(0, SIDE), vector(0.5, 2)];
    const collider = i % 2 ? RAPIER.ColliderDesc.ball(half[0]) : RAPIER.ColliderDesc.cuboid(...half);
    ids.set(rapier.createCollider(collider.setTranslation(...position)).handle, id);
    const shape = i % 2 ? sphere(half[0]) : box([2 * half[0], 2 * half[1], 2 * half[2]]);
    return { id, position, shape, body: 'static' };
  });
  rapier.step();
  const { snapshot } = createWorld({ dimensions: 3, entities });

  const ours = Array.from({ length: COUNT }, () => ray(vector(0, SIDE), vector(-1, 1)));
  const theirs = ours.map(({ origin, direction }) => new RAPIER.Ray(toRapier(origin), toRapier(direction)));

  const disagreements = theirs.filter((line, i) => {
    const [hit, peer] = [snapshot.raycast(ours[i]!), rapier.castRay(line, 2 * SIDE, true)];
    if (!hit || !peer) return !hit !== !peer;
    // A ray that starts where two bodies overlap hits both at 0.
    const isSameBody = hit.distance === 0 || hit.entity === ids.get(peer.collider.handle);
    return !isSameBody || Math.abs(hit.distance - peer.timeOfImpact) > TOLERANCE;
  }).length;
  if (disagreements > GRAZES_ALLOWED) throw new Error(`rays: Rapier disagrees on ${disagreements} of ${COUNT} rays.`);

  const inputs = ours.map(({ origin, direction }): [Vec<3>, Vec<3>] => [[...origin], [...direction]]);
  const sides = {
    ready: () => ours.forEach((line) => snapshot.raycast(line)),
    rapier: () => theirs.forEach((line) => rapier.castRay(line, 2 * SIDE, true)),
    made: () => inputs.forEach(([origin, direction]) => snapshot.raycast(ray(origin, direction))),
  };
  const times = alternate(sides, { rounds: 41 });
  rapier.free();

  const row = (work: string, time: number, target?: number): Row =>
    speedRow(work, time, 'Rapier 3D SIMD', times.rapier, target);
  return [
    row('10,000 nearest rays among 10,000 static spheres and boxes', times.ready, TARGET),
    row('the same, making each ray with ray() as well', times.made),
  ];
}
