import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { box, capsule, cmd, cone, createWorld, cylinder, eightWay, overlap, plane, polygon, sphere } from 'rx-combat';
import type { Dimensions, Shape, Snapshot, Vec } from 'rx-combat';
import { debugShapes, entityAt, fitView, fromScreen, toScreen } from 'rx-combat/debug';
import type { Axes, DebugLayer, DebugShape, Point, View } from 'rx-combat/debug';
import { arena, ball, crate, hero, lava, orc } from '../fight';
import { gallery, skirmish } from './cast';

const layer = (snapshot: Snapshot, wanted: DebugLayer, axes?: Axes): DebugShape[] =>
  debugShapes(snapshot, { axes }).filter((shape) => shape.layer === wanted);

describe('debugShapes', () => {
  test('is plain JSON from back to front, with no DOM in sight', () => {
    const world = skirmish();
    world.step(22);
    const shapes = debugShapes(world.snapshot);
    expect(typeof document).toBe('undefined');
    expect(JSON.parse(JSON.stringify(shapes))).toStrictEqual(shapes);
    expect([...new Set(shapes.map((shape) => shape.layer))].join(' ')).toBe(
      'triggers sensors bodies hurtboxes aggro hitboxes health names states',
    );
  });

  test('tells the living from the dead, walls and triggers', () => {
    const world = arena([hero(), orc(), crate({ position: [0, -90] }), lava()]);
    world.dispatch(cmd.damage({ target: 'orc', amount: 99 }));
    world.step();
    const only = { sensors: false, hurtboxes: false, health: false, hitboxes: false, names: false };
    expect(debugShapes(world.snapshot, { layers: only })).toMatchObject([
      { entity: 'lava', role: 'trigger', figure: { type: 'circle', center: [0, 90], radius: 30 } },
      { entity: 'crate', role: 'solid', figure: { type: 'polygon' } },
      { entity: 'hero', role: 'body', faction: 'players' },
      { entity: 'hero', figure: { type: 'line', from: [0, 0], to: [12, 0] } },
      { entity: 'orc', role: 'dead' },
    ]);
    expect(layer(world.snapshot, 'names').map(({ entity }) => entity)).toEqual(['hero', 'lava', 'orc']);
  });

  test('a sensor is lit only while it senses, each by itself, and a target draws an aggro line', () => {
    const world = arena([hero(), orc({ sensors: { ...orc().sensors, nose: { shape: sphere(5) } } })]);
    const roles = () => layer(world.snapshot, 'sensors').map(({ name, role }) => `${name} ${role}`);
    expect([roles(), layer(world.snapshot, 'aggro')]).toEqual([['eyes sensor', 'nose sensor'], []]);
    world.step();
    expect(roles()).toEqual(['eyes sensorLit', 'nose sensor']);
    expect(layer(world.snapshot, 'aggro')).toMatchObject([{ figure: { type: 'arrow', from: [50, 0], to: [0, 0] } }]);
  });

  test('a hitbox has a line to its owner, and an arrow that goes the way the owner faces', () => {
    const world = arena([hero({ facing: [0, 1] })]);
    world.dispatch(
      cmd.spawnHitbox({ owner: 'hero', name: 'aura', shape: sphere(20) }),
      cmd.spawnHitbox({ owner: 'hero', name: 'jab', shape: sphere(5), offset: [30, 40] }),
      cmd.spawnHitbox({ owner: 'hero', name: 'poke', shape: sphere(5), offsets: eightWay(9) }),
    );
    world.step();
    expect(layer(world.snapshot, 'hitboxes').slice(0, 5)).toMatchObject([
      { name: 'aura', figure: { type: 'circle', center: [0, 0] } },
      { name: 'jab', figure: { type: 'circle', center: [-40, 30] } },
      { name: 'jab', figure: { type: 'line', from: [0, 0], to: [-40, 30] } },
      { name: 'jab', figure: { type: 'arrow', from: [0, 0], to: [0, 50] } },
      { name: 'poke', figure: { type: 'circle', center: [0, 9] } },
    ]);
  });

  test('shows hurtboxes by name, and health that is low from 30% down', () => {
    const head = { shape: sphere(4), offset: [0, -10] } as const;
    const { snapshot } = arena([hero({ hurtboxes: { head }, health: { current: 30, max: 100 } }), orc()]);
    expect(layer(snapshot, 'hurtboxes')).toMatchObject([
      { name: 'head', figure: { center: [0, -10] } },
      { name: 'body' },
    ]);
    expect(layer(snapshot, 'health')).toMatchObject([
      { role: 'healthLow', figure: { type: 'bar', at: [0, 0], clearance: 12, current: 30, max: 100 } },
      { role: 'health' },
    ]);
  });

  test('the behaviour state is that of the snapshot: old, restored or loaded', () => {
    const world = skirmish();
    const stateOf = (snapshot: Snapshot) => layer(snapshot, 'states').find(({ entity }) => entity === 'hero')?.figure;
    world.step(10);
    const [early, saved] = [world.snapshot, world.save()];
    world.step(80);
    expect([stateOf(early), stateOf(world.snapshot)]).toMatchObject([{ text: 'fight' }, { text: 'idle' }]);
    world.restore(saved);
    expect(stateOf(world.snapshot)).toMatchObject({ text: 'fight' });
  });

  test('a plane is a line from the side, and nothing from above', () => {
    const { snapshot } = createWorld({
      dimensions: 3,
      entities: [{ id: 'floor', shape: plane({ normal: [0, 3, 4], distance: 3 }), body: 'static' }],
    });
    expect(debugShapes(snapshot, { axes: [0, 1] })[0]!.figure).toEqual({
      type: 'halfPlane',
      point: [0, 5],
      normal: [0, 1],
    });
    expect(layer(gallery(3).snapshot, 'bodies').map(({ entity }) => entity)).not.toContain('floor');
  });

  test('bad input is named', () => {
    const { snapshot } = arena([]);
    expect(() => debugShapes(snapshot, { axes: [0, 2] })).toThrow(
      'options.axes is [0, 2] but must be two different axes from 0 to 1',
    );
    expect(() => debugShapes(snapshot, { layers: { hitbox: false } as never })).toThrow('options.layers.hitbox');
    expect(() => debugShapes(arena([]) as never)).toThrow('must be a snapshot, such as world.snapshot');
  });
});

describe('a figure is the silhouette of its shape', () => {
  function contains(figure: DebugShape['figure'], [x, y]: Point): boolean {
    const at = (shape: Shape<2>, position: Point = [0, 0], facing?: Point) =>
      !!overlap({ shape, position, facing }, { position: [x, y] });
    if (figure.type === 'circle') return at(sphere(figure.radius), figure.center);
    if (figure.type === 'capsule') return at(capsule({ from: figure.from, to: figure.to, radius: figure.radius }));
    if (figure.type === 'sector') {
      const [middle, fovDegrees] = [
        (figure.startAngle + figure.endAngle) / 2,
        ((figure.endAngle - figure.startAngle) * 180) / Math.PI,
      ];
      return at(cone({ range: figure.radius, fovDegrees }), figure.center, [Math.cos(middle), Math.sin(middle)]);
    }
    if (figure.type === 'halfPlane') return at(plane({ normal: figure.normal }), figure.point);
    if (figure.type !== 'polygon') throw new Error(`unexpected ${figure.type}`);
    const angles = figure.points.map(([px, py]) => Math.atan2(py - y, px - x));
    const turns = angles.map((angle, i) => angle - angles.at(i - 1)!);
    return Math.abs(turns.reduce((sum, turn) => sum + Math.atan2(Math.sin(turn), Math.cos(turn)), 0)) > 1;
  }

  const GRID = [-7.3, -5.1, -3.2, -1.1, 0.9, 2.8, 4.7, 6.9];

  test.each([2, 3, 4] as const)('in %iD, however it is turned, on any two axes', (dimensions: Dimensions) => {
    const vectors = (min: number, max: number) =>
      fc.array(fc.integer({ min, max }), { minLength: dimensions, maxLength: dimensions }) as fc.Arbitrary<never>;
    const directions = vectors(-2, 2).filter((v: number[]) => v.some(Boolean));
    const shapes = fc.oneof<fc.Arbitrary<Shape>[]>(
      fc.constant(sphere(4)),
      vectors(2, 9).map((size) => box(size)),
      fc.constant(capsule({ radius: 2, height: 11 })),
      vectors(1, 4).chain((from) => vectors(-4, 0).map((to) => capsule({ radius: 2, from, to }))),
      fc.constantFrom(40, 100, 180, 230, 300, 360).map((fovDegrees) => cone({ range: 7, fovDegrees })),
      dimensions === 2
        ? fc.constantFrom(
            plane({ normal: [1, 2], distance: 2 }),
            polygon([
              [0, 0],
              [7, 0],
              [7, 3],
              [3, 3],
              [3, 7],
              [0, 7],
            ]),
          )
        : fc.constant(cylinder({ radius: 4, height: 8 })),
    );
    const pairs = fc.shuffledSubarray([0, 1, 2, 3].slice(0, dimensions), { minLength: 2, maxLength: 2 });
    const answers = { true: 0, false: 0 };
    fc.assert(
      fc.property(shapes, directions, directions, pairs, (shape, facing: Vec, up: Vec, [across, down]) => {
        const world = createWorld<Dimensions>({
          dimensions,
          up,
          entities: [{ id: 'a', facing, sensors: { it: { shape } } }],
        });
        const { figure } = layer(world.snapshot, 'sensors', [across!, down!])[0]!;
        // The oracle: a needle along every hidden axis touches the shape.
        const vector = (a: number, d: number, rest: number) =>
          facing.map((_, axis) => (axis === across ? a : axis === down ? d : rest)) as unknown as Vec;
        const pierces = (x: number, y: number) =>
          !!overlap(
            { shape, position: vector(0, 0, 0), facing },
            { shape: box(vector(0.01, 0.01, 40)), position: vector(x, y, 0) },
            { up },
          );
        for (const point of GRID.flatMap((x) => GRID.map((y): Point => [x, y + 0.13]))) {
          const drawn = contains(figure, point);
          answers[`${drawn}`]++;
          const near = [
            [0, 0],
            [0.2, 0.2],
            [-0.2, 0.2],
            [0.2, -0.2],
            [-0.2, -0.2],
          ] as const;
          expect(
            near.some(([dx, dy]) => pierces(point[0] + dx, point[1] + dy) === drawn),
            `${point}`,
          ).toBe(true);
        }
      }),
      { seed: 7, numRuns: 60 },
    );
    expect(Math.min(answers.true, answers.false)).toBeGreaterThan(500);
  });
});

describe('the view', () => {
  const size = { width: 400, height: 200 };

  test('fits every entity of every snapshot, and leaves planes out', () => {
    const world = arena([
      ball({ velocity: [6000, 0] }),
      { shape: plane({ normal: [0, -1], distance: -900 }), body: 'static' },
    ]);
    const first = world.snapshot;
    world.step();
    expect(fitView(first, size, { padding: 50 })).toEqual({ axes: [0, 1], center: [0, 0], zoom: 10, flipY: false });
    expect(fitView([first, world.snapshot], size, { padding: 35 })).toMatchObject({ center: [50, 0], zoom: 3 });
    expect(fitView(arena([orc()]).snapshot, size, { padding: 0, sensors: true }).zoom).toBe(0.5);
  });

  test('is usable for an empty world, a lone point and a canvas of no size', () => {
    expect(fitView(arena([]).snapshot, size)).toMatchObject({ center: [0, 0], zoom: 1 });
    expect(fitView(arena([{ position: [3, 4] }]).snapshot, size)).toMatchObject({ center: [3, 4], zoom: 1 });
    expect(fitView(arena([ball()]).snapshot, { width: 0, height: 0 }).zoom).toBeGreaterThan(0);
    expect(() => fitView([], size)).toThrow('fitView: snapshot is missing');
    expect(() => fitView(arena([]).snapshot, undefined as never)).toThrow('fitView: size.width is missing');
  });

  test('shows the ground from above, and keeps up up', () => {
    expect(fitView(gallery(3).snapshot, size)).toMatchObject({ axes: [0, 2], flipY: false });
    expect(fitView(createWorld({ dimensions: 4, up: [0, 0, 1, 0] }).snapshot, size).axes).toEqual([0, 1]);
    expect(fitView(gallery(4).snapshot, size, { axes: [3, 1] }).flipY).toBe(true);
    expect([-9, 9].map((y) => fitView(arena([], { gravity: [0, y] }).snapshot, size).flipY)).toEqual([true, false]);
  });

  test('maps positions to pixels and back', () => {
    const view: View = { axes: [2, 0], center: [10, 20], zoom: 2, flipY: true };
    expect(toScreen(view, size, [25, 99, 40])).toEqual([260, 90]);
    expect(fromScreen(view, size, [260, 90])).toEqual([40, 25]);
  });

  test.each([
    ['hero', 0, 5],
    ['hero', 8, 13],
    ['lava', 20, 50],
    ['waypoint', -57, -78],
    ['rail', 65, -80],
    ['ruin', -160, 60],
    ['crate', 248, 70],
    ['floor', 0, 200],
    ['draught', -140, -100],
    [undefined, -175, -70],
    [undefined, -120, 60],
  ])('finds %s under the pointer at %i, %i', (id, x, y) => {
    const view: View = { axes: [0, 1], center: [0, 0], zoom: 1 };
    expect(entityAt(skirmish().snapshot, view, size, toScreen(view, size, [x, y]))).toBe(id);
  });

  test('of two like bodies it finds the nearer, and never a floor seen from above', () => {
    const view: View = { axes: [0, 1], center: [0, 0], zoom: 1 };
    const { snapshot } = arena([ball({ id: 'a', position: [-4.1, 0] }), ball({ id: 'b', position: [3.3, 0] })]);
    expect(entityAt(snapshot, view, size, [200, 100])).toBe('b');
    expect(entityAt(gallery(3).snapshot, { ...view, axes: [0, 2] }, size, [0, 0])).toBeUndefined();
    expect(() => entityAt(snapshot, { ...view, center: [0] as never }, size, [0, 0])).toThrow(
      'view.center is [0] but must be two numbers',
    );
  });
});
