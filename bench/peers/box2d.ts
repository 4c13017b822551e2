import loadBox2D from 'box2d3-wasm';
import { BODY_RADIUS, SENSOR_RADIUS, type Layout, type Mover, type Running } from '../scenes/sensor-scene';

const b2 = await loadBox2D();
const [BODY, SENSOR] = [1, 2];

/** The sensor scene at Box2D's fastest: kinematic bodies, one substep, no sleeping and no continuous detection. */
export function runBox2D({ bodies, sensors }: Layout): Running {
  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity.Set(0, 0);
  worldDef.enableContinuous = worldDef.enableSleep = false;
  const world = b2.b2CreateWorld(worldDef);

  const add = (movers: readonly Mover[], isSensor: boolean): void => {
    const [bodyDef, shapeDef, circle] = [b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef(), new b2.b2Circle()];
    bodyDef.type = b2.b2BodyType.b2_kinematicBody;
    shapeDef.isSensor = isSensor;
    shapeDef.enableSensorEvents = true;
    shapeDef.filter.categoryBits = isSensor ? SENSOR : BODY;
    shapeDef.filter.maskBits = isSensor ? BODY : SENSOR;
    circle.center.Set(0, 0);
    circle.radius = isSensor ? SENSOR_RADIUS : BODY_RADIUS;
    for (const { position, velocity } of movers) {
      bodyDef.position.Set(position[0]!, position[1]!);
      bodyDef.linearVelocity.Set(velocity[0]!, velocity[1]!);
      b2.b2CreateCircleShape(b2.b2CreateBody(world, bodyDef), shapeDef, circle);
    }
  };
  add(bodies, false);
  add(sensors, true);

  const running: Running = {
    events: 0,
    step() {
      b2.b2World_Step(world, 1 / 60, 1);
      // Only counted. To read each event would add the cost of the bindings.
      const events = b2.b2World_GetSensorEvents(world);
      running.events += events.beginCount + events.endCount;
      events.delete();
    },
    dispose: () => b2.b2DestroyWorld(world),
  };
  return running;
}
