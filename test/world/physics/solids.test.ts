import { describe, expect, it } from 'vitest';
import { box, capsule, plane, polygon, sphere } from '../../../src/geometry/shapes';
import { Scene } from './scene';

const ball = (id, position, move, more = {}) => ({ id, shape: sphere(5), position, move, ...more });
const fixed = (id, shape, position, more = {}) => ({ id, shape, position, body: 'static', ...more });
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const near = (numbers, digits = 7) => numbers.map((x) => expect.closeTo(x, digits));
const crate = fixed('crate', box([20, 20]), [50, 0]);
const wall = fixed('wall', box([2, 100]), [20, 0]);
// A fixed shuffle, so that the order of ids is not the order in space.
const scrambled = (i) => `b${(i * 7919) % 10007}`;

describe('a body and statics', () => {
  it('ends exactly where it wants when nothing is in its way', () => {
    const scene = new Scene([ball('a', [0.1, 15.3], [100.7, 0.3]), crate]);
    expect(scene.step()).toEqual({ touches: {}, bends: {} });
    expect(scene.at('a')).toEqual([0.1 + 100.7, 15.3 + 0.3]);
  });

  it.each([100, 1e4, 1e9])('stops at a thin wall at %d a tick, and bends where it stops', (speed) => {
    const scene = new Scene([ball('a', [0, 0], [speed, 0]), wall]);
    const { touches, bends } = scene.step();
    expect(scene.at('a')).toEqual([14, 0]);
    expect(touches).toEqual({ 'a wall': { point: near([19, 0]), normal: [1, 0], distance: 0 } });
    expect(bends).toEqual({ a: [{ fraction: expect.closeTo(14 / speed, 12), position: near([14, 0]) }] });
  });

  it('first touches a crate on tick 7, never flickers, and is free as soon as it leaves', () => {
    const scene = new Scene([ball('a', [0, 0], [5, 0]), crate]);
    expect(times(100, () => 'a crate' in scene.step().touches)).toEqual(times(100, (i) => i >= 6));
    expect(scene.at('a')).toEqual([35, 0]);
    scene.bodies.get('a').move = [-1, 0];
    expect(scene.step().touches).toEqual({});
  });

  it.each(['static', 'kinematic'])('slides round a %s curve in one unbroken touch', (body) => {
    for (const speed of [0.3, 1, 7]) {
      const scene = new Scene([ball('a', [0, 2], [speed, 0]), { id: 'b', body, shape: sphere(30), position: [50, 0] }]);
      expect(times(900, () => Object.keys(scene.step().touches).length).join('')).toMatch(/^0+1+0+$/);
      expect(scene.at('a')[0]).toBeGreaterThan(100);
    }
  });

  it('follows a bent path, and is stopped by a bump that a straight line would clear', () => {
    const floor = fixed('floor', plane({ normal: [0, 1], distance: 0 }), [0, 0]);
    for (const body of ['static', 'kinematic']) {
      const scene = new Scene([ball('a', [0, 105], [1000, -1000]), floor, ball('bump', [200, 5], [0, 0], { body })]);
      const { bends } = scene.step();
      expect(scene.at('a')).toEqual(near([190, 5]));
      expect(bends.a.map(({ fraction }) => fraction)).toEqual(near([0.1, 0.19]));
    }
  });

  it.each([2, 3, 4])('is guided by creases and stopped by a corner in %iD', (dimensions) => {
    for (let count = 1; count <= dimensions; count++) {
      const axis = (i) => times(dimensions, (j) => (i === j ? 1 : 0));
      const origin = times(dimensions, () => 0);
      const walls = times(count, (i) => fixed(`w${i}`, plane({ normal: axis(i), distance: 0 }), origin));
      const start = times(dimensions, (i) => 10 + 7 * i);
      const scene = new Scene([
        ball(
          'a',
          start,
          origin.map(() => -100),
        ),
        ...walls,
      ]);
      expect(Object.keys(scene.step().touches)).toHaveLength(count);
      expect(scene.at('a')).toEqual(
        near(
          start.map((x, i) => (i < count ? 5 : x - 100)),
          12,
        ),
      );
    }
  });

  it('comes to rest in a narrow wedge', () => {
    const side = (id, y) => fixed(id, plane({ normal: [-0.05, y], distance: 0 }), [0, 0]);
    const scene = new Scene([ball('a', [-400, 3], [90, 1]), side('l', 1), side('r', -1)]);
    scene.step(10);
    expect(scene.at('a')).toEqual(near([(-5 * Math.hypot(0.05, 1)) / 0.05, 0]));
  });
});

describe('seams', () => {
  const shapes = {
    box: box([10, 10]),
    sphere: sphere(5),
    capsule: capsule({ radius: 3, height: 10 }),
    diamond: polygon([
      [0, -5],
      [5, 0],
      [0, 5],
      [-5, 0],
    ]),
    arch: polygon([
      [-5, -5],
      [-2, -5],
      [0, 0],
      [2, -5],
      [5, -5],
      [5, 5],
      [-5, 5],
    ]),
  };
  const square = polygon([
    [-8, -8],
    [8, -8],
    [8, 8],
    [-8, 8],
  ]);
  const tiles = (shape, body = 'static') =>
    times(41, (i) => ({ id: `t${scrambled(i)}`, body, shape, position: [i * 16 - 320, -8] }));
  const teeth = times(41, (i) => [320 - i * 16, i % 2 ? -4 : -30]).reverse();
  const floors = {
    boxes: tiles(box([16, 16])),
    polygons: tiles(square),
    platforms: tiles(box([16, 16]), 'kinematic'),
    comb: [fixed('t', polygon([...teeth, [320, 0], [-320, 0]]), [0, 0])],
  };

  describe.each(Object.keys(floors))('of %s', (floor) => {
    // Only statics know their neighbours, so a sharp tip can lodge exactly in the seam of two platforms.
    const names = Object.keys(shapes).filter((name) => floor !== 'platforms' || name !== 'diamond');
    it.each(names)('never catch a %s', (name) => {
      for (const move of [
        [2, -1],
        [-2, -1],
        [1, -3],
        [-1, -3],
        [1, 0],
        [-3, 0],
        [50, -1],
        [0.7, -0.1],
      ]) {
        const scene = new Scene([{ id: 'a', shape: shapes[name], position: [0, 5], move }, ...floors[floor]]);
        const ticks = Math.min(60, Math.floor(200 / Math.abs(move[0])));
        const normals = times(ticks, () => Object.values(scene.step().touches).map(({ normal }) => normal));
        expect(scene.at('a'), String(move)).toEqual(near([ticks * move[0], 5]));
        expect(normals.every((tick) => tick.length > 0)).toBe(true);
        if (floor === 'platforms') continue;
        for (const normal of normals.flat()) expect(normal, String(move)).toEqual(near([0, -1]));
      }
    });
  });

  it('let a box go exactly 120 further at the same height, with every normal straight down', () => {
    const scene = new Scene([{ id: 'a', shape: shapes.box, position: [1, 5], move: [2, -1] }, ...floors.boxes]);
    const touches = times(60, () => Object.values(scene.step().touches)).flat();
    expect(scene.at('a')).toEqual([121, 5]);
    expect(new Set(touches.map(({ normal }) => String(normal)))).toEqual(new Set(['0,-1']));
  });

  it('do not hide the tiles that a fast body presses on in passing', () => {
    const scene = new Scene([{ id: 'a', shape: shapes.box, position: [0, 5], move: [160, -1] }, ...floors.boxes]);
    expect(Object.keys(scene.step().touches)).toHaveLength(11);
  });

  it('let a box that is flush with a ledge slide onto it', () => {
    const scene = new Scene([{ id: 'a', shape: shapes.box, position: [0, 15], move: [50, 0] }, crate]);
    expect(scene.step().bends).toEqual({});
    expect(scene.at('a')).toEqual([50, 15]);
  });

  it.each(['box', 'sphere', 'capsule'])('do not trap a %s that starts inside the row', (name) => {
    for (const x of [0, 3.5, 7, 8, 9]) {
      for (const y of [4, 1, -2, -6]) {
        const scene = new Scene([{ id: 'a', shape: shapes[name], position: [x, y] }, ...floors.boxes]);
        const { touches } = scene.step();
        expect(scene.at('a'), `${x} ${y}`).toEqual(near([x, 5]));
        if (x === 0 && y > 0) expect(Object.values(touches)[0].distance).toBeCloseTo(y - 5);
      }
    }
  });
});

describe('a body that starts inside a static', () => {
  it('is not pushed further if it leaves by itself', () => {
    const scene = new Scene([ball('a', [37, 0], [-10, 1]), crate]);
    scene.step();
    expect(scene.at('a')).toEqual([27, 1]);
  });

  it('stays in a corridor that is too narrow, and can move along it', () => {
    const sides = [-1, 1].map((y) => fixed(`w${y}`, box([500, 1]), [0, y * 5.4]));
    const scene = new Scene([ball('a', [0, 0], [3, 2]), ...sides]);
    scene.step(10);
    expect(scene.at('a')).toEqual(near([30, 0]));
  });
});

describe('bodies that meet', () => {
  it.each([100, 1e6])('stop each other head on at %d a tick', (speed) => {
    const scene = new Scene([ball('a', [-50, 0], [speed, 0]), ball('b', [50, 0], [-speed, 0])]);
    const { touches, bends } = scene.step();
    expect([scene.at('a'), scene.at('b')]).toEqual([
      [-5, 0],
      [5, 0],
    ]);
    expect(touches).toEqual({ 'a b': { point: near([0, 0]), normal: [1, 0], distance: 0 } });
    expect(bends.b).toEqual([{ fraction: expect.closeTo(45 / speed, 12), position: near([5, 0]) }]);
  });

  it('part from one point in one tick, whichever is listed first', () => {
    const [one, other] = [
      ['a', 'b'],
      ['b', 'a'],
    ].map((ids) => {
      const scene = new Scene(ids.map((id) => ball(id, [0, 0])));
      return [scene.step().touches['a b'], scene.at('a'), scene.at('b')];
    });
    expect(one).toMatchObject([{ normal: [1, 0], distance: -10 }, [-5, 0], [5, 0]]);
    expect(other).toEqual(one);
  });

  it('share a push equally, along a whole row', () => {
    const scene = new Scene(times(4, (i) => ball(`b${i}`, [i * 10, 0], [i ? 0 : 4, 0])));
    expect(Object.keys(scene.step().touches)).toHaveLength(3);
    expect(times(4, (i) => scene.at(`b${i}`)[0])).toEqual(near([1, 11, 21, 31]));
  });

  it('pass by a hair without a touch', () => {
    const scene = new Scene([ball('a', [-1, 10.001], [2, 0]), ball('b', [0, 0])]);
    expect(scene.step()).toEqual({ touches: {}, bends: {} });
    expect(scene.at('a')).toEqual([1, 10.001]);
  });

  it('leave alone a body that only the undeflected path would have met', () => {
    const scene = new Scene([
      ball('z', [0, 0], [200, 0]),
      ball('y', [50, -7], [0, 0], { body: 'kinematic' }),
      ball('a', [150, 0]),
    ]);
    expect(Object.keys(scene.step().touches)).toEqual(['y z']);
    expect(scene.at('a')).toEqual([150, 0]);
  });

  it.each([1, 30, 5000])('are stopped by one that is pinned to a wall, at %d a tick', (speed) => {
    const scene = new Scene([ball('a', [-20, 0], [speed, 0]), ball('b', [5, 0]), wall]);
    const { touches } = scene.step(60);
    expect([scene.at('a'), scene.at('b')]).toEqual([near([4, 0], 10), [14, 0]]);
    expect(Object.keys(touches).sort()).toEqual(['a b', 'b wall']);
  });

  describe.each([
    ['balls', sphere(5)],
    ['boxes', box([10, 10])],
  ])('as a row of 80 %s', (_, shape) => {
    it.each([
      [0, 0.5],
      [1, 3],
      [3, 100],
    ])('with gaps of %d, at %d a tick, settle against a wall', (gap, speed) => {
      const row = times(80, (i) => ({
        id: scrambled(i),
        shape,
        position: [14 - gap - i * (10 + gap), 0],
        move: [speed, 0],
      }));
      const scene = new Scene([...row, wall]);
      scene.step(Math.ceil((80 * gap) / speed) + 3);
      for (let tick = 0; tick < 3; tick++) {
        expect(Object.keys(scene.step().touches)).toHaveLength(80);
        expect(row.map(({ id }) => scene.at(id)[0])).toEqual(near(times(80, (i) => 14 - i * 10)));
      }
    });
  });

  it('keep their order when a bullet strikes a long free row', () => {
    const row = times(60, (i) => ball(scrambled(i), [i * 10.5, 0], [i ? 0 : 3000, 0]));
    const scene = new Scene(row);
    for (let tick = 0; tick < 5; tick++) {
      scene.step();
      for (let i = 1; i < 60; i++) expect(scene.at(row[i].id)[0] - scene.at(row[i - 1].id)[0]).toBeGreaterThan(4.99);
    }
  });

  it.each([
    ['balls', sphere(5)],
    ['boxes', box([10, 10])],
  ])('spread out from a pile of %s on one point', (name, shape) => {
    const count = name === 'balls' ? 600 : 200;
    const scene = new Scene(times(count, (i) => ({ id: `b${i}`, shape, position: [0, 0] })));
    scene.step(150);
    const depths = Object.values(scene.step().touches).map(({ distance }) => -distance);
    expect(Math.max(0, ...depths)).toBeLessThan(1);
    for (const { position } of scene.bodies.values()) expect(Math.hypot(...position)).toBeLessThan(1500);
  });
});

describe.each(['kinematic', 'external'])('a %s body', (body) => {
  it('pushes a row ahead of it at any speed, and is not slowed', () => {
    const scene = new Scene([
      ball('k', [0, 0], [1000, 0], { body }),
      ...times(20, (i) => ball(scrambled(i), [20 + i * 15, 0])),
    ]);
    scene.step();
    expect(scene.at('k')).toEqual([1000, 0]);
    expect(times(20, (i) => scene.at(scrambled(i))[0])).toEqual(near(times(20, (i) => 1010 + i * 10)));
  });

  it('cannot press a body through a wall', () => {
    const scene = new Scene([
      { id: 'k', body, shape: box([10, 90]), position: [-20, 0], move: [3, 0] },
      ball('a', [0, 0]),
      wall,
    ]);
    for (let tick = 0; tick < 30; tick++) {
      scene.step();
      expect(scene.at('a')[0]).toBeLessThanOrEqual(14);
    }
  });

  it('reports the statics and its own kind that it passes through', () => {
    const scene = new Scene([
      ball('k', [0, 0], [200, 0], { body }),
      ball('l', [100, 0], [0, 0], { body }),
      wall,
      crate,
    ]);
    expect(Object.keys(scene.step().touches).sort()).toEqual(['crate k', 'k l', 'k wall']);
    expect([scene.at('k'), scene.at('l')]).toEqual([
      [200, 0],
      [100, 0],
    ]);
  });
});

describe('who meets whom', () => {
  const outcome = (mover, other) => {
    const scene = new Scene([ball('a', [0, 0], [100, 0], mover), ball('b', [50, 0], [0, 0], other)]);
    return Object.keys(scene.step().touches).length > 0 && scene.at('a')[0] < 100;
  };

  it.each(['static', 'dynamic'])('takes both masks to agree, with a %s body', (body) => {
    expect(outcome({ layer: 'x', mask: ['y'] }, { body, layer: 'y', mask: ['x'] })).toBe(true);
    expect(outcome({ layer: 'x', mask: ['x'] }, { body, layer: 'y' })).toBe(false);
    expect(outcome({ layer: 'x' }, { body, layer: 'y', mask: [] })).toBe(false);
  });

  it('lets the dead meet statics and nothing else', () => {
    expect(outcome({ dead: true }, { body: 'static' })).toBe(true);
    expect(outcome({ dead: true }, { body: 'kinematic' })).toBe(false);
    expect(outcome({}, { dead: true })).toBe(false);
  });

  it('notices a layer that appears and one that goes', () => {
    const scene = new Scene([ball('a', [0, 0], [2, 0], { mask: ['walls'] })]);
    scene.step();
    scene.add({ ...wall, layer: 'walls' });
    scene.step(20);
    expect(scene.at('a')).toEqual([14, 0]);
    scene.remove('wall');
    scene.step();
    expect(scene.at('a')).toEqual([16, 0]);
    scene.engine.dispose();
  });
});
