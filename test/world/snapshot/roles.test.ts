/** Every shape in every role, against every shape that it can meet. `overlap` is the judge; test/geometry proves it. */
import { describe, expect, it } from 'vitest';
import { cmd, createWorld, overlap, ray, raycastShape } from 'rx-combat';
import { collect } from '../../fight';
import { add, axesOf, insist, kindsIn, makerOf, norm, sub } from '../../geometry/oracle';

const ROUNDS = 4 * Number(process.env.GEOMETRY_EFFORT ?? 1);

const canBeSolid = (kind) => !/cone|cylinder/.test(kind);

describe.each([2, 3, 4] as const)('in %iD', (n) => {
  const shapes = kindsIn(n).filter((kind) => kind !== 'point');
  const bodies = kindsIn(n).filter(canBeSolid);

  function happens(stream, entities, ...commands) {
    const world = createWorld({ dimensions: n, entities });
    const events = collect(world[stream]);
    world.dispatch(commands);
    world.step();
    return events[0];
  }

  /** A shape carried at an offset: its owner, its definition, and where that puts it. */
  function carried(make, kind) {
    const { shape, position, facing } = make.placed(kind);
    const offset = make.vector(2);
    const at = axesOf({ position, facing }).reduce((sum, axis, k) => add(sum, axis, offset[k]), position);
    return { owner: { position, facing }, definition: { shape, offset }, placed: { shape, position: at, facing } };
  }

  function body(make, kind) {
    const { shape, position, facing } = make.placed(kind);
    // A body's shape does not turn, whichever way it faces.
    return { entity: { shape, position, facing, body: 'kinematic' }, placed: { shape, position } };
  }

  /** Runs `meet`, which returns what the world said and the two shapes, on each pair of kinds. Both answers must come up. */
  function expectExact(kind, others, meet) {
    const answers = new Set();
    for (let round = 0; round < ROUNDS; round++) {
      const make = makerOf(round, n, round % 2 ? 'grid' : 'plain');
      for (const other of others) {
        const [event, a, b] = meet(make, kind, other);
        insist(!!event === !!overlap(a, b), `a ${kind} and a ${other}`, a, b, event);
        answers.add(!!event);
      }
    }
    expect(answers.size).toBe(2);
  }

  it.each(shapes)('a %s is an exact trigger', (kind) =>
    expectExact(kind, bodies, (make, kind, other) => {
      const [zone, visitor] = [body(make, kind), body(make, other)];
      const event = happens('triggerEnter$', [{ ...zone.entity, trigger: true }, visitor.entity]);
      return [event, zone.placed, visitor.placed];
    }),
  );

  it.each(shapes)('a %s is an exact sensor', (kind) =>
    expectExact(kind, bodies, (make, kind, other) => {
      const [eyes, visitor] = [carried(make, kind), body(make, other)];
      const event = happens('sensorDetect$', [{ ...eyes.owner, sensors: { eyes: eyes.definition } }, visitor.entity]);
      return [event, eyes.placed, visitor.placed];
    }),
  );

  const swing = (blade) => cmd.spawnHitbox({ owner: 'hero', name: 'blade', damage: 1, ...blade.definition });

  it.each(shapes)('a %s is an exact hitbox', (kind) =>
    expectExact(kind, bodies, (make, kind, other) => {
      const [blade, victim] = [carried(make, kind), body(make, other)];
      const entities = [
        { id: 'hero', ...blade.owner },
        { ...victim.entity, health: 9 },
      ];
      return [happens('hit$', entities, swing(blade)), blade.placed, victim.placed];
    }),
  );

  it.each(shapes)('a %s is an exact hurtbox, for every hitbox', (kind) =>
    expectExact(kind, shapes, (make, kind, other) => {
      const [head, blade] = [carried(make, kind), carried(make, other)];
      const entities = [
        { id: 'hero', ...blade.owner },
        { ...head.owner, health: 9, hurtboxes: { head: head.definition } },
      ];
      return [happens('hit$', entities, swing(blade)), blade.placed, head.placed];
    }),
  );

  it.each(shapes)('a %s is an exact hurtbox for a shot', (kind) => {
    const make = makerOf(1, n, 'plain');
    let hits = 0;
    for (let round = 0; round < 5 * ROUNDS; round++) {
      const head = carried(make, kind);
      const origin = make.vector(8);
      const direction = add(sub(head.placed.position, origin), make.vector(2));
      const victim = { ...head.owner, health: 9, hurtboxes: { head: head.definition } };
      const hit = happens('hit$', [victim], cmd.hitscan({ origin, direction }));
      const expected = raycastShape(ray(origin, direction), head.placed);
      insist(hit && expected ? norm(sub(hit.point, expected.point)) < 1e-9 : hit === expected, 'shot', head, hit);
      if (hit) hits++;
    }
    expect(hits).toBeGreaterThan(0);
  });

  it.each(shapes.filter(canBeSolid))('a %s is an exact solid', (kind) =>
    expectExact(
      kind,
      shapes.filter((other) => canBeSolid(other) && other !== 'plane'),
      (make, kind, other) => {
        const [wall, visitor] = [body(make, kind), body(make, other)];
        const entities = [
          { ...wall.entity, body: 'static' },
          { ...visitor.entity, body: 'dynamic' },
        ];
        return [happens('collision$', entities), wall.placed, visitor.placed];
      },
    ),
  );

  it.each(shapes.filter((kind) => !canBeSolid(kind)))('a %s is refused as a solid', (kind) => {
    const { shape } = makerOf(1, n, 'plain').placed(kind);
    expect(() => createWorld({ dimensions: n, entities: [{ shape }] })).toThrow('which cannot be solid');
  });
});
