import fc from 'fast-check';

export const AWKWARD_NAMES = [
  ...[
    '=SUM(A1)',
    '+1',
    '-',
    '@home',
    '007',
    '1e3',
    '1-2',
    '3/4',
    '12:30',
    'mar1',
    'Sept 2',
    'TRUE',
    '#N/A',
    'n/a',
    '.5',
    '$5',
    '(3)',
  ],
  ...[
    "'tis",
    "'=x",
    "'",
    `'"a"`,
    '"a"',
    'a,b',
    'a, "b"',
    'a;b',
    'a|b',
    '[x]',
    ' a',
    'a ',
    '\t=x',
    'a\r\nb',
    '\uD800',
    '\uFEFFa',
    '# a',
  ],
  ...['clip', '__proto__', 'épée', '斬'],
];

const name = fc.oneof(
  fc.constantFrom(...AWKWARD_NAMES),
  fc.string({ minLength: 1 }),
  fc.string({ unit: 'binary', minLength: 1, maxLength: 4 }),
);
const names = fc.array(name, { maxLength: 3 });
const positive = fc.oneof(fc.double({ min: 1e-9, max: 1e9, noNaN: true }), fc.constantFrom(1, 1.234, 1000, 0.5));
const number = fc.oneof(
  positive,
  positive.map((n) => -n),
  fc.constant(0),
);
const data = fc.oneof(name, fc.jsonValue({ maxDepth: 2 })).map((value) => JSON.parse(JSON.stringify(value)));
const turn = fc.constantFrom('rotate', 'mirror');
const record = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));

/** Lists of clips that use every field, in a given number of dimensions. */
export function clipsIn(dimensions) {
  const vectorOf = (part) => fc.array(part, { minLength: dimensions, maxLength: dimensions });
  const vector = vectorOf(number);
  const typed = (type, fields) => record({ type: fc.constant(type), ...fields });
  const shape = fc.oneof(
    typed('sphere', { radius: positive }),
    typed('box', { size: vectorOf(positive) }),
    positive.map((radius) => ({ type: 'capsule', radius, height: 3 * radius })),
    typed('capsule', { radius: positive, from: vector, to: vector }),
    typed('plane', { normal: fc.constant([0, 1, 0, 0].slice(0, dimensions)), distance: number }),
    typed('cone', { range: positive, fovDegrees: fc.integer({ min: 1, max: 360 }) }),
    dimensions === 2
      ? positive.map((side) => ({
          type: 'polygon',
          points: [
            [0, 0],
            [side, 0],
            [0, side],
          ],
        }))
      : typed('cylinder', { radius: positive, height: positive }),
  );
  const compass = ['east', 'southEast', 'south', 'southWest', 'west', 'northWest', 'north', 'northEast'];
  const offsets = record({ offsets: record(Object.fromEntries(compass.map((point) => [point, vector]))) });
  const offset = record({}, { offset: vector, turn });
  const span = record({ from: fc.double({ min: 0, max: 1, noNaN: true }), to: fc.constantFrom(1.125, 2) });
  const placed = merged(span, record({ name, shape }), dimensions === 2 ? fc.oneof(offset, offsets) : offset);
  const track = (...parts) => fc.array(merged(...parts), { maxLength: 2 });
  const attack = { damage: positive, damageType: name, tags: names, priority: number, data };
  const clip = record(
    { name, duration: fc.constantFrom(2, 3.141, 1000) },
    {
      loop: fc.boolean(),
      hitboxes: track(placed, record({}, { ...attack, group: name, rehitEvery: positive, mask: names })),
      hurtboxes: track(placed, record({}, { multiplier: positive })),
      markers: track(record({ name, at: fc.double({ min: 0, max: 2, noNaN: true }) }, { data })),
      windows: track(span, record({ tag: name })),
      cancels: track(
        span,
        record({}, { into: names, on: fc.constantFrom('hit', 'block', 'always'), priority: number }),
      ),
      motion: track(span, record({ move: vector }, { turn })),
      frames: track(span, record({ frame: fc.nat() })),
      data,
    },
  );
  return fc.uniqueArray(clip, { maxLength: 3, selector: (one) => one.name });
}
