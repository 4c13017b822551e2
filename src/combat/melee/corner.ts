import { vec, type Vec } from '../../geometry';
import type { Snapshot } from '../../world';

/** The cosine of the angle, about 37°, within which a surface must face a push to stop it. A body slides along others. */
const HEAD_ON = 0.8;

/** How much of a push along a unit vector a static wall will deny a body. */
export function deniedByWall(snapshot: Snapshot, id: string, direction: Vec, distance: number): number {
  const { shape, position: origin, body, mask } = snapshot.get(id) ?? {};
  if (!shape || !origin || body !== 'dynamic' || vec.length(direction) === 0) return 0;
  const options = { maxDistance: distance, statics: true, blocking: true, mask };
  const wall = snapshot.shapeCast(shape, { origin, direction }, options);
  return wall && -vec.dot(wall.normal, direction) >= HEAD_ON ? distance - wall.distance : 0;
}
