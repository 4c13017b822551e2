import Rapier2D from '@dimforge/rapier2d-simd-compat';
import Rapier3D from '@dimforge/rapier3d-simd-compat';
import { BODY_RADIUS, SENSOR_RADIUS, type Layout, type Mover, type Running } from '../scenes/sensor-scene';

await Promise.all([Rapier2D.init(), Rapier3D.init()]);

/** The high half says what a collider is, and the low half what it meets. */
const [BODY_GROUPS, SENSOR_GROUPS] = [0x0001_0002, 0x0002_0001];

/** The sensor scene at Rapier's fastest: kinematic bodies, one solver iteration and no continuous detection. */
export function runRapier({ dimensions, bodies, sensors }: Layout): Running {
  // The two packages have one interface, and the 2D one ignores z.
  const rapier = (dimensions === 2 ? Rapier2D : Rapier3D) as typeof Rapier3D;
  const world = new rapier.World({ x: 0, y: 0, z: 0 });
  world.integrationParameters.numSolverIterations = 1;
  world.integrationParameters.maxCcdSubsteps = 0;
  // After each step Rapier 3D looks through every body from JavaScript for new soft ones. There are none.
  Object.assign(world, { mapNewSoftBodies() {} });

  const add = ({ position: [x, y, z], velocity: [vx, vy, vz] }: Mover, collider: Rapier3D.ColliderDesc): void => {
    const body = rapier.RigidBodyDesc.kinematicVelocityBased().setTranslation(x!, y!, z!).setLinvel(vx!, vy!, vz!);
    world.createCollider(collider, world.createRigidBody(body));
  };
  const ball = rapier.ColliderDesc.ball(BODY_RADIUS).setCollisionGroups(BODY_GROUPS);
  const sensor = rapier.ColliderDesc.ball(SENSOR_RADIUS)
    .setSensor(true)
    .setCollisionGroups(SENSOR_GROUPS)
    .setActiveCollisionTypes(rapier.ActiveCollisionTypes.KINEMATIC_KINEMATIC)
    .setActiveEvents(rapier.ActiveEvents.COLLISION_EVENTS);
  for (const mover of bodies) add(mover, ball);
  for (const mover of sensors) add(mover, sensor);

  const queue = new rapier.EventQueue(true);
  const count = (): unknown => running.events++;
  const running: Running = {
    events: 0,
    step() {
      world.step(queue);
      queue.drainCollisionEvents(count);
    },
    dispose() {
      queue.free();
      world.free();
    },
  };
  return running;
}
