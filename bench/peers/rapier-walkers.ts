import Rapier2D from '@dimforge/rapier2d-simd-compat';
import Rapier3D from '@dimforge/rapier3d-simd-compat';
import { GAIT, type Course, type Walk } from '../scenes/walkers';

await Promise.all([Rapier2D.init(), Rapier3D.init()]);

/** The high half says what a collider is, and the low half what it meets. Walkers pass through each other. */
const [GROUND, WALKER] = [0x0001_0002, 0x0002_0001];

/** Rapier's character controller, with autostep and snapping. The walkers are colliders with no bodies, which is its fastest. */
export function walkInRapier({ dimensions, blocks, ramps, mesh, starts, velocityAt }: Course): Walk {
  // The two packages have one interface, and the 2D one ignores z.
  const rapier = (dimensions === 2 ? Rapier2D : Rapier3D) as typeof Rapier3D;
  const { ColliderDesc } = rapier;
  const world = new rapier.World({ x: 0, y: 0, z: 0 });
  const add = (collider: Rapier3D.ColliderDesc, [x, y, z]: readonly number[], groups = GROUND): Rapier3D.Collider =>
    world.createCollider(collider.setTranslation(x!, y!, z!).setCollisionGroups(groups));
  for (const { size, position } of blocks) add(ColliderDesc.cuboid(size[0]! / 2, size[1]! / 2, size[2]! / 2), position);
  for (const corners of ramps) add(ColliderDesc.convexHull(new Float32Array(corners.flat()))!, [0, 0, 0]);
  if (mesh) add(ColliderDesc.trimesh(new Float32Array(mesh.vertices), new Uint32Array(mesh.indices)), [0, 0, 0]);
  world.step();

  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(GAIT.stepHeight, 0.05, false);
  controller.enableSnapToGround(GAIT.stepHeight);
  controller.setMaxSlopeClimbAngle((50 * Math.PI) / 180);
  controller.setMinSlopeSlideAngle((50 * Math.PI) / 180);
  const walkers = starts.map((start) => ({
    collider: add(ColliderDesc.capsule(GAIT.height / 2 - GAIT.radius, GAIT.radius), start, WALKER),
    position: { x: start[0]!, y: start[1]!, z: start[2] ?? 0 },
    fall: 0,
  }));
  let tick = 0;
  return {
    step() {
      walkers.forEach((walker, i) => {
        const { collider, position } = walker;
        const [x, , z = 0] = velocityAt(i, tick);
        walker.fall += GAIT.gravity / 60;
        controller.computeColliderMovement(
          collider,
          { x: x! / 60, y: -walker.fall / 60, z: z / 60 },
          undefined,
          WALKER,
        );
        const moved = controller.computedMovement();
        position.x += moved.x;
        position.y += moved.y;
        position.z += moved.z ?? 0;
        collider.setTranslation(position);
        if (controller.computedGrounded()) walker.fall = 0;
      });
      tick++;
    },
    heights: () => walkers.map(({ position }) => position.y),
  };
}
