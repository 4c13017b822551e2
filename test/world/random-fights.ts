/** Random scenes, and random commands for them, on a small stage so that a lot happens. */
import fc from 'fast-check';
import { merge } from 'rxjs';
import {
  box,
  capsule,
  cmd,
  cone,
  contactDamage,
  createWorld,
  defineClip,
  sphere,
  throttleTicks,
  zoneDamage,
} from 'rx-combat';

const IDS = ['a', 'b', 'c', 'd', 'e', 'f', 'B', '__proto__'];

export function fights(dimensions: 2 | 3 | 4) {
  const vector = (limit: number) =>
    fc.array(fc.integer({ min: -limit, max: limit }), { minLength: dimensions, maxLength: dimensions });
  const direction = vector(2).filter((parts) => parts.some(Boolean));
  const id = fc.constantFrom(...IDS);
  const size = fc.integer({ min: 2, max: 14 });
  const some = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 3 });
  const shape = fc.oneof(
    size.map(sphere),
    fc.array(size, { minLength: dimensions, maxLength: dimensions }).map(box),
    size.map((height) => capsule({ radius: 3, height: height + 6 })),
  );
  const sensor = fc.record({
    shape: fc.constantFrom(sphere(25), cone({ range: 50, fovDegrees: 120 })),
    lineOfSight: fc.boolean(),
    everyTicks: fc.integer({ min: 1, max: 3 }),
    memory: fc.constantFrom(0, 0.05),
  });
  const body = fc.constantFrom('dynamic', 'dynamic', 'dynamic', 'static', 'kinematic', 'external');
  const faction = some(fc.constantFrom('red', 'blue'));
  const sensors = some(fc.record({ eyes: sensor, nose: sensor }, { requiredKeys: ['eyes'] }));
  const entity = fc.record({
    id,
    position: vector(20),
    facing: direction,
    shape: some(shape),
    body,
    faction,
    sensors,
    trigger: fc.constantFrom(false, false, false, true),
    health: some(fc.integer({ min: 1, max: 30 })),
    threat: some(fc.constant({})),
    speed: fc.constant(200),
  });
  const now = fc.oneof(
    entity.map(cmd.spawn),
    id.map(cmd.despawn),
    id.map((who) => cmd.revive(who)),
    id.map(cmd.stop),
    id.map((who) => cmd.clearSensor(who)),
    { weight: 3, arbitrary: fc.tuple(id, fc.constantFrom('swing', 'spin')).map(([who, clip]) => cmd.play(who, clip)) },
    { weight: 2, arbitrary: fc.tuple(id, vector(600)).map(([who, velocity]) => cmd.setVelocity(who, velocity)) },
    fc.tuple(id, vector(20)).map(([who, to]) => cmd.teleport(who, to)),
    fc.tuple(id, vector(20)).map(([who, to]) => cmd.sync(who, to)),
    fc.tuple(id, fc.oneof(id, vector(20))).map(([who, to]) => cmd.moveTo(who, to)),
    fc.tuple(id, direction).map(([who, way]) => cmd.face(who, way)),
    fc.record({ target: id, source: id, amount: size }).map(cmd.damage),
    fc.record({ target: id, source: id, amount: size }).map(cmd.heal),
    fc.record({ source: id, origin: vector(20), direction, damage: size }).map(cmd.hitscan),
    fc.tuple(id, fc.boolean()).map(([who, enabled]) => cmd.setSensor(who, 'eyes', { enabled })),
    fc.tuple(id, id).map(([who, target]) => cmd.setTarget(who, target, { duration: 0.05 })),
    id.map((owner) => cmd.spawnHitbox({ owner, name: 'aura', shape: sphere(20), damage: 1, duration: 0.05 })),
    id.map((who) => cmd.modify(who, 'stop', { timeScale: 0, duration: 0.05 })),
    {
      weight: 2,
      arbitrary: fc
        .tuple(
          id,
          fc.record(
            {
              body,
              shape: fc.option(shape),
              trigger: fc.boolean(),
              faction,
              sensors,
              timeScale: fc.constantFrom(0, 1, 20),
              mask: fc.constantFrom([], null),
              threat: fc.constantFrom({}, null),
            },
            { requiredKeys: [] },
          ),
        )
        .map(([who, fields]) => cmd.set(who, fields)),
    },
  );
  const later = fc.tuple(now, some(id)).map(([command, owner]) => cmd.after(0.05, command, { owner }));
  return fc.record({
    dimensions: fc.constant(dimensions),
    gravity: some(vector(900)),
    entities: fc.uniqueArray(entity, { selector: (e) => e.id, minLength: 4 }),
    script: fc.array(fc.array(fc.oneof({ weight: 6, arbitrary: now }, later), { maxLength: 4 }), {
      minLength: 20,
      maxLength: 30,
    }),
  });
}

export type Fight = ReturnType<typeof fights> extends fc.Arbitrary<infer T> ? T : never;

const blade = { name: 'blade', from: 0.02, to: 0.1, shape: sphere(22), damage: 6 };
const clips = [
  defineClip({ name: 'swing', duration: 0.12, hitboxes: [blade], markers: [{ name: 'whoosh', at: 0.03 }] }),
  defineClip({ name: 'spin', duration: 0.1, loop: true, hitboxes: [blade] }),
];

export function worldOf({ dimensions, gravity, entities }: Fight) {
  return createWorld({
    dimensions,
    gravity,
    entities,
    clips,
    rules: {
      hazards: (rule) =>
        merge(
          rule.collision$.pipe(contactDamage({ amount: 2 })),
          rule.triggerStay$.pipe(
            throttleTicks(4, rule, { key: 'burn', by: (e) => e.entity }),
            zoneDamage({ amount: 3 }),
          ),
        ),
    },
  });
}

/** Plays the rest of a fight's script. */
export function playOn(world: ReturnType<typeof worldOf>, { script }: Fight, afterTick = () => {}): void {
  for (const commands of script.slice(world.tick)) {
    world.dispatch(commands);
    world.step();
    afterTick();
  }
}
