import Rapier from '@dimforge/rapier2d-simd-compat';
import type { Running } from '../scenes/sensor-scene';
import { PILLAR, SHOT, TARGET_RADIUS, type Storm } from '../scenes/storm';

await Rapier.init();

/** The storm as a shape cast for each shot on each tick. The shots are plain objects, and the world is never stepped. */
export function castStorm({ pillars, targets, nextShots }: Storm): Running & { readonly live: number } {
  const world = new Rapier.World({ x: 0, y: 0 });
  const place = (collider: Rapier.ColliderDesc, [x, y]: readonly [number, number]) =>
    world.createCollider(collider.setTranslation(x, y));
  for (const at of pillars) place(Rapier.ColliderDesc.cuboid(PILLAR / 2, PILLAR / 2), at);
  const hurtable = new Set(targets.map((at) => place(Rapier.ColliderDesc.ball(TARGET_RADIUS), at)));
  world.step();

  const ball = new Rapier.Ball(SHOT.radius);
  const stride = SHOT.speed / 60;
  let shots: { at: Rapier.Vector; travel: Rapier.Vector; moves: number }[] = [];
  const running = {
    events: 0,
    live: 0,
    step() {
      for (const { position, direction } of nextShots()) {
        const travel = { x: direction[0] * stride, y: direction[1] * stride };
        shots.push({ at: { x: position[0], y: position[1] }, travel, moves: SHOT.lifetime * 60 });
      }
      shots = shots.filter((shot) => {
        const hit = world.castShape(shot.at, 0, shot.travel, ball, 0, 1, true);
        if (hit && hurtable.has(hit.collider)) running.events++;
        shot.at.x += shot.travel.x;
        shot.at.y += shot.travel.y;
        return !hit && --shot.moves > 0;
      });
      running.live = shots.length;
    },
    dispose: () => world.free(),
  };
  return running;
}
