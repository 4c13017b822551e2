import { box, capsule, cmd, createWorld } from 'rx-combat';

export const hero = (fields = {}) => ({
  id: 'hero',
  shape: capsule({ radius: 0.4, height: 1.8 }),
  character: { stepHeight: 0.3 },
  weight: 80,
  position: [0, 0.9, 0],
  ...fields,
});

/** A static box from one x to another, with its top at a height. */
export const slab = (id, from, to, top, fields = {}, thickness = 1) => ({
  id,
  body: 'static',
  shape: box([to - from, thickness, 40]),
  position: [(from + to) / 2, top - thickness / 2, 0],
  ...fields,
});

export const floor = slab('floor', -50, 50, 0);

/** A slope that rises along x through `[x, 0]`. */
export function slope(degrees, x = 0) {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const half = (degrees * Math.PI) / 360;
  const rotation = [0, 0, Math.sin(half), Math.cos(half)];
  return { id: 'slope', body: 'static', shape: box([200, 2, 40]), position: [x + sin, -cos, 0], rotation };
}

/** Where the hero rests on such a slope at x = 0. */
export const onSlope = (degrees) => [0, 0.5 + 0.4 / Math.cos((degrees * Math.PI) / 180), 0];

export function stage(entities, options = {}) {
  const world = createWorld({ dimensions: 3, gravity: [0, -20, 0], entities, strict: true, ...options });
  const log = [];
  world.events$.subscribe((event) => log.push(event));
  const at = (id = 'hero') => world.snapshot.get(id).position;
  return {
    world,
    at,
    feet: (id = 'hero') => at(id)[1] - 0.9,
    ground: (id = 'hero') => world.snapshot.ground(id)?.entity,
    heard: (kind) => log.filter((event) => event.kind === kind),
    walk: (velocity = [4, 0, 0]) => world.dispatch(cmd.walk('hero', velocity)),
    jump: (height, more = {}) => world.dispatch(cmd.jump('hero', { height, ...more })),
    /** Steps, and returns the height of the feet after each tick. */
    run: (ticks) => Array.from({ length: ticks }, () => (world.step(), at()[1] - 0.9)),
    until(kind) {
      const before = log.length;
      for (let tick = 0; tick < 600; tick++) {
        world.step();
        if (log.slice(before).some((event) => event.kind === kind)) return world.tick;
      }
      throw new Error(`no ${kind}`);
    },
  };
}

export const near = (values) =>
  values.map((value) => ({
    asymmetricMatch: (got) => Math.abs(got - value) <= 0.001,
    toString: () => 'near',
    toAsymmetricMatcher: () => `≈${value}`,
    $$typeof: Symbol.for('jest.asymmetricMatcher'),
  }));
