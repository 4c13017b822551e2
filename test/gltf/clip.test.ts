import fc from 'fast-check';
import { box, capsule, defineClip, plane, sphere } from 'rx-combat';
import { describe, expect, it } from 'vitest';
import { about, drafted, playing } from './draft';
import { byKeys, furthest, inThree } from './three';

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 2.7));
const dot = (bone: string, fields = {}) => ({ name: 'dot', bone, shape: sphere(0.1), ...fields });
const along = (...xs: number[]) => xs.map((x) => [x, 0, 0]);
const placeOf = (world) => world.snapshot.hitboxes()[0].position;

describe('a bone that rests at x = 9, and is keyed 0 at 1 s and 4 at 3 s,', () => {
  it.each([
    ['STEP', along(0, 4), 0],
    ['LINEAR', along(0, 4), 1],
    ['CUBICSPLINE', along(0, 0, 2, 0, 4, 0), 1.1875],
  ])('starts at 0, and follows %s', async (interpolation, values, x) => {
    const file = await drafted((d) => {
      const node = d.node({ name: 'hand', translation: [9, 0, 0] });
      d.animation('slide', [{ node, path: 'translation', times: [1, 3], values, interpolation }]);
    }).read();
    const clip = file.clip('slide', { hitboxes: [dot('hand')] });
    expect(clip).toMatchObject({ name: 'slide', duration: 3, hitboxes: [{ from: 0, to: 3 }] });
    const world = playing(clip);
    expect(placeOf(world)).toEqual(near(0, 0, 0));
    world.step(90);
    expect(placeOf(world)).toEqual(near(x, 0, 0));
  });
});

describe('a rig whose root travels 2 along +z', () => {
  const rig = (interpolation = 'LINEAR') =>
    drafted((d) => {
      const hand = d.node({ name: 'handslot.r', translation: [-0.3, 1, 0.5] });
      const node = d.node({ name: 'root', children: [hand] });
      d.animation('lunge', [{ node, path: 'translation', times: [0, 1], values: [0, 0, 0, 0, 0, 2], interpolation }]);
      d.animation('leap', [{ node, path: 'translation', times: [0, 0.5, 1], values: [3, 0, 0, 3, 1, 0, 4, 0, 0] }]);
    }).read();
  const options = { origin: [0, -0.9, 0], duration: 1.5, hitboxes: [dot('handslot.r')] };
  const hero = { position: [0, 0.9, 0], facing: [1, 0, 0] };

  it.each([
    ['carries the hitbox away from the hero', undefined, 'LINEAR', 0],
    ['moves both by 2, and not 4, as root motion', 'root', 'LINEAR', 2],
    ['does so in one step too', 'root', 'STEP', 2],
  ])('%s', async (_, rootMotion, interpolation, travel) => {
    const world = playing((await rig(interpolation)).clip('lunge', { ...options, rootMotion }), hero);
    expect(placeOf(world)).toEqual(near(0.5, 1, 0.3));
    world.step(61);
    expect(world.snapshot.get('hero').position).toEqual(near(travel, 0.9, 0));
    expect(placeOf(world)).toEqual(near(2.5, 1, 0.3));
  });

  it('leaves its rise, and where it starts, in the keys', async () => {
    const clip = (await rig()).clip('leap', { hitboxes: [dot('root')], rootMotion: 'root' });
    expect(clip.motion).toEqual([{ from: 0.5, to: 1, move: [0, 0, -1] }]);
    expect(clip.hitboxes[0].keys.map(({ offset }) => offset)).toEqual([
      [0, 0, -3],
      [0, 1, -3],
      [0, 0, -3],
    ]);
  });
});

describe('a shape on a bone', () => {
  const posed = async (parent: object, own: object, placement: object) => {
    const file = await drafted((d) => {
      d.node({ ...parent, children: [d.node({ name: 'hand', ...own })] });
      d.animation('pose', [{ node: d.node({}), path: 'scale', times: [0], values: [1, 1, 1] }]);
    }).read();
    return file.clip('pose', { hitboxes: [dot('hand', placement)] }).hitboxes[0];
  };
  const blade = capsule({ radius: 0.1, from: [0, 0, 0], to: [0.2, 1, 0.3] });
  const tipOf = ({ keys, shape }) => byKeys(keys, 0, [shape.to])[0].toArray();

  it("is moved by a parent's scale, but neither it nor its offset is resized", async () => {
    const hitbox = await posed(
      { scale: [0.01, 0.01, 0.01] },
      { translation: [100, 0, 0] },
      { shape: blade, offset: [0, 1, 0] },
    );
    expect(hitbox.shape).toEqual(blade);
    expect(tipOf(hitbox)).toEqual(near(1.2, 2, 0.3));
  });

  it.each([
    [-1, 1, 1],
    [1, -1, 1],
    [1, 1, -1],
    [-2, -2, -2],
  ])('is mirrored with a bone that is scaled by %d, %d, %d', async (...scale) => {
    const hitbox = await posed({ scale }, {}, { shape: blade, offset: [1, 1, 1] });
    expect(tipOf(hitbox)).toEqual(near(...[1.2, 2, 1.3].map((part, i) => part * Math.sign(scale[i]))));
  });

  it('still points the way of a bone that is scaled to nothing', async () => {
    expect(tipOf(await posed({ scale: [0, 0, 0] }, { rotation: about('z', 90) }, { shape: blade }))).toEqual(
      near(-1, 0.2, 0.3),
    );
  });

  it('needs one key if the bone is still', async () => {
    expect((await posed({}, {}, { shape: box([1, 2, 3]) })).keys).toHaveLength(1);
  });
});

describe('a clip', () => {
  const file = drafted((d) => {
    const node = d.node({ name: 'hand.r' });
    for (const name of ['twin', 'twin', undefined]) d.node({ name });
    d.animation('blink', [
      { node, path: 'translation', times: [0, 0.1, 25 / 30], values: along(0, 5, 5), interpolation: 'STEP' },
    ]);
    d.animation('pose', [{ node, path: 'translation', times: [0], values: along(1) }]);
    d.animation('', [{ node, path: 'weights', times: [0, 2], values: [0, 1] }]);
    [1, 2].forEach(() => d.animation('twice', []));
  }).read();

  it('has a jump where a bone steps, at a time rounded to microseconds', async () => {
    const { duration, hitboxes } = (await file).clip('blink', { hitboxes: [dot('hand.r', { to: 25 / 30 })] });
    expect([duration, hitboxes[0].to]).toEqual([0.833333, 0.833333]);
    expect(hitboxes[0].keys.map(({ at, offset }) => [at, offset[2]])).toEqual([
      [0, 0],
      [0.1, 0],
      [0.1, -5],
      [0.833333, -5],
    ]);
  });

  it('is plain JSON, with the name and tracks that it was given', async () => {
    const given = { name: 'wink', loop: true, markers: [{ name: 'whoosh', at: 0.2 }], data: { cost: 3 } };
    const stomp = { name: 'stomp', shape: sphere(1), offset: [1, 0, 0], from: 0.1, to: 0.2, damage: 3 };
    const clip = (await file).clip('blink', {
      ...given,
      hitboxes: [stomp],
      hurtboxes: [dot('hand.r', { multiplier: 2 })],
    });
    expect(clip).toMatchObject({ ...given, hitboxes: [stomp], hurtboxes: [{ multiplier: 2, from: 0, to: 0.833333 }] });
    expect(defineClip(JSON.parse(JSON.stringify(clip)))).toStrictEqual(clip);
  });

  it('can be made of a pose, which has no length, and of an animation with no name', async () => {
    const { clip, animations, bones } = await file;
    expect([animations, bones]).toEqual([
      ['blink', 'pose', 'animation_2', 'twice', 'twice'],
      ['hand.r', 'twin', 'twin'],
    ]);
    expect([clip('pose').duration, clip('animation_2').duration]).toEqual([0.001, 2]);
    expect(placeOf(playing(clip('pose', { duration: 1, hitboxes: [dot('hand.r')] })))).toEqual(near(1, 0, 0));
  });

  it.each([
    [
      'Pose',
      {},
      'clip: animation is "Pose" but must be the name of one of the file\'s animations. It has "pose", "blink", ',
    ],
    ['twice', {}, 'clip: animation is "twice", but several of the file\'s animations have that name.'],
    [3, {}, 'clip: animation is 3 but must be a string'],
    [
      'blink',
      { hitboxes: [dot('handr')] },
      'hitboxes[0].bone is "handr" but must be the name of one of the file\'s bones. It has "hand.r", "twin".',
    ],
    ['blink', { hurtboxes: [dot('twin')] }, 'clip: hurtboxes[0].bone is "twin", but several'],
    ['blink', { rootMotion: 'hips' }, 'clip: rootMotion is "hips" but must be'],
    [
      'blink',
      { hitboxes: [dot('hand.r', { to: 12 })] },
      "hitboxes[0].to is 12 but must be no later than the clip's duration, 0.833333",
    ],
    [
      'blink',
      { hitboxes: [dot('hand.r', { from: 0.5, to: 0.4 })] },
      'hitboxes[0].to is 0.4 but must be later than from',
    ],
    ['blink', { hitboxes: [dot('hand.r', { offset: [1, 2] })] }, 'hitboxes[0].offset is [1, 2]'],
    ['blink', { hitboxes: [dot('hand.r', { shape: plane({ normal: [0, 1, 0] }) })] }, 'hitboxes[0].shape is a plane'],
    ['blink', { orign: [0, 0, 0] }, 'clip: orign is [0, 0, 0] but is not a known field'],
    ['blink', { markers: [{ name: 'late', at: 9 }] }, 'clip: markers[0].at is 9'],
  ])('is refused with the cause: %s %j', async (animation, options, message) => {
    const { clip } = await file;
    expect(() => clip(animation, options)).toThrow(message);
  });
});

it('any chain of bones, animated in any way, carries a box to within the tolerance of three.js', async () => {
  const part = fc.integer({ min: -100, max: 100 }).map((n) => n / 100);
  const tuple = (length: number) => fc.array(part, { minLength: length, maxLength: length });
  const track = fc.record({
    interpolation: fc.constantFrom('LINEAR', 'STEP', 'CUBICSPLINE'),
    times: fc.uniqueArray(fc.integer({ min: 0, max: 16 }), { minLength: 2, maxLength: 4 }),
    numbers: tuple(48),
  });
  const link = fc.record({ scale: fc.constantFrom(1, 0.5, 2), translation: track, rotation: track });
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [(i & 1) - 0.5, (i & 2) - 1, (i & 4) / 8 - 0.25]);

  const property = fc.asyncProperty(fc.array(link, { minLength: 1, maxLength: 3 }), async (links) => {
    const draft = drafted((d) => {
      const tracks = links.flatMap(({ scale, ...paths }, node) => {
        d.node({ name: `bone${node}`, scale: [scale, scale, scale], children: node > 0 ? [node - 1] : [] });
        return Object.entries(paths).map(([path, { interpolation, times, numbers }]) => {
          const values = Array.from({ length: times.length * (interpolation === 'CUBICSPLINE' ? 3 : 1) }, (_, i) => {
            const [x, y, z, w] = numbers.slice(4 * i);
            const rotation = [x, y, z, 0.5 + Math.abs(w)];
            return path === 'rotation' ? rotation.map((n) => n / Math.hypot(...rotation)) : [x, y, z];
          });
          return { node, path, interpolation, values, times: times.map((n) => n / 16).sort() };
        });
      });
      d.animation('wave', tracks);
    });
    const hitboxes = [dot('bone0', { shape: box([1, 2, 0.5]) })];
    const clip = (await draft.read()).clip('wave', { hitboxes, tolerance: 0.02 });
    const truth = (await inThree(draft.glb())).follow('wave', 'bone0', corners);
    for (let time = 0.0003; time < clip.duration; time += 0.002)
      expect(furthest(byKeys(clip.hitboxes[0].keys, time, corners), truth(time))).toBeLessThan(0.02);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
