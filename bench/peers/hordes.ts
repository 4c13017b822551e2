/** The horde in Box2D and Rapier: rotation locked, no friction, one substep, and a velocity for each body on each tick. */
import RAPIER from '@dimforge/rapier2d-simd-compat';
import loadBox2D from 'box2d3-wasm';
import type { Vec } from 'rx-combat';
import { playerVelocity, SPEED, type Horde, type RunningHorde } from '../scenes/horde';

const [b2] = await Promise.all([loadBox2D(), RAPIER.init()]);

interface Engine<Body> {
  add(position: Vec<2>): Body;
  positionOf(body: Body): Vec<2>;
  setVelocity(body: Body, x: number, y: number): void;
  step(): void;
  dispose(): void;
}

function run<Body>({ positions }: Horde, engine: Engine<Body>): RunningHorde {
  const player = engine.add([0, 0]);
  const bodies = positions.map((position) => engine.add(position));
  let tick = 0;
  return {
    events: 0,
    step() {
      const [goalX, goalY] = engine.positionOf(player);
      engine.setVelocity(player, ...playerVelocity(tick++));
      for (const body of bodies) {
        const [x, y] = engine.positionOf(body);
        const rate = SPEED / Math.sqrt((goalX - x) ** 2 + (goalY - y) ** 2);
        engine.setVelocity(body, (goalX - x) * rate, (goalY - y) * rate);
      }
      engine.step();
    },
    positions: () => bodies.map((body) => engine.positionOf(body)),
    dispose: engine.dispose,
  };
}

export function runBox2DHorde(horde: Horde): RunningHorde {
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.Set(0, 0);
  worldDef.enableContinuous = worldDef.enableSleep = false;
  const world = b2.b2CreateWorld(worldDef);
  const [bodyDef, shapeDef, circle] = [b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef(), new b2.b2Circle()];
  const [square, velocity] = [b2.b2MakeBox(0.5, 0.5), new b2.b2Vec2(0, 0)];
  bodyDef.type = b2.b2BodyType.b2_dynamicBody;
  bodyDef.motionLocks.angularZ = true;
  shapeDef.material.friction = 0;
  circle.center.Set(0, 0);
  circle.radius = 0.5;
  return run(horde, {
    add(position) {
      bodyDef.position.Set(...position);
      const body = b2.b2CreateBody(world, bodyDef);
      if (horde.shape === 'circle') b2.b2CreateCircleShape(body, shapeDef, circle);
      else b2.b2CreatePolygonShape(body, shapeDef, square);
      return body;
    },
    positionOf(body) {
      const place = b2.b2Body_GetPosition(body);
      const position: Vec<2> = [place.x, place.y];
      place.delete();
      return position;
    },
    setVelocity(body, x, y) {
      velocity.Set(x, y);
      b2.b2Body_SetLinearVelocity(body, velocity);
    },
    step: () => b2.b2World_Step(world, 1 / 60, 1),
    dispose: () => b2.b2DestroyWorld(world),
  });
}

export function runRapierHorde(horde: Horde): RunningHorde {
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.integrationParameters.numSolverIterations = 1;
  world.integrationParameters.maxCcdSubsteps = 0;
  const collider = horde.shape === 'circle' ? RAPIER.ColliderDesc.ball(0.5) : RAPIER.ColliderDesc.cuboid(0.5, 0.5);
  return run(horde, {
    add(position) {
      const description = RAPIER.RigidBodyDesc.dynamic().lockRotations().setCanSleep(false);
      const body = world.createRigidBody(description.setTranslation(...position));
      world.createCollider(collider.setFriction(0), body);
      return body;
    },
    positionOf(body) {
      const { x, y } = body.translation();
      return [x, y];
    },
    setVelocity: (body, x, y) => body.setLinvel({ x, y }, true),
    step: () => world.step(),
    dispose: () => world.free(),
  });
}
