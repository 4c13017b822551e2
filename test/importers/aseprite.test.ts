import { fromAseprite } from 'rx-combat/importers';
import { describe, expect, it } from 'vitest';
import { sheet, slice, tag } from './builders';

const framesOf = (clips) =>
  Object.fromEntries(clips.map(({ name, frames }) => [name, frames.map(({ frame }) => frame)]));
const spans = (windows) => windows.map(({ from, to }) => [from, to]);
const numbered = (stem, ...numbers) => numbers.map((number) => `${stem} ${number}.aseprite`);
const BOX = [20, 4, 8, 4];

describe('a tag', () => {
  it.each([
    ['forward', undefined, [0, 1, 2]],
    ['forward', '0', [0, 1, 2]],
    ['forward', '2', [0, 1, 2, 0, 1, 2]],
    ['reverse', 1, [2, 1, 0]],
    ['pingpong', undefined, [0, 1, 2, 1]],
    ['pingpong', '1', [0, 1, 2]],
    ['pingpong', '2', [0, 1, 2, 1, 0]],
    ['pingpong', '3', [0, 1, 2, 1, 0, 1, 2]],
    ['pingpong_reverse', undefined, [2, 1, 0, 1]],
    ['pingpong_reverse', '2', [2, 1, 0, 1, 2]],
  ])('%s with repeat %j shows %j', (direction, repeat, order) => {
    const clips = fromAseprite(sheet(3, [tag('a', 0, 2, { direction, repeat })]));
    expect(framesOf(clips).a).toEqual(order);
    expect(clips[0].loop).toBe(!Number(repeat));
  });

  it('is timed in whole milliseconds, with no drift', () => {
    const [clip] = fromAseprite(sheet(20, [tag('a', 9, 19)]));
    expect(clip.frames.map(({ to }) => to).slice(0, 3)).toEqual([0.1, 0.21, 0.33]);
    expect(clip.duration).toBe(1.65);
  });

  it("keeps its clip when its name is empty or taken, and takes nobody else's", () => {
    const tags = ['a', 'a', 'a#2', '', '__proto__'].map((name, i) => tag(name, i, i));
    expect(fromAseprite(sheet(5, tags)).map(({ name }) => name)).toEqual(['a', 'a#3', 'a#2', 'unnamed', '__proto__']);
  });

  it('is not needed: each sprite of an untagged sheet is one loop', () => {
    expect(fromAseprite(sheet(2))).toMatchObject([{ name: 'hero', loop: true, duration: 0.03 }]);
    expect(framesOf(fromAseprite(sheet(['0', '1'])))).toEqual({ sheet: [0, 1] });
    expect(framesOf(fromAseprite({ frames: sheet([undefined, undefined]).frames }))).toEqual({ default: [0, 1] });
    expect(framesOf(fromAseprite(sheet([...numbered('bat', 0, 1), 'rock.aseprite'], [])))).toEqual({
      bat: [0, 1],
      rock: [2],
    });
    expect(framesOf(fromAseprite(sheet([...numbered('bat (a)', 1), ...numbered('bat (b)', 0, 1)])))).toEqual({
      bat: [1, 0],
    });
  });
});

describe('a tag with a repeat count plays all its passes inside a longer one', () => {
  const inner = (from, to, repeat, direction = 'forward') => tag('inner', from, to, { repeat, direction });

  it.each([
    [{ repeat: '1' }, [inner(1, 2, '3')], [0, 1, 2, 1, 2, 1, 2, 3]],
    [{ repeat: '2' }, [inner(1, 2, '2')], [0, 1, 2, 1, 2, 3, 0, 1, 2, 1, 2, 3]],
    [{}, [inner(0, 1, '2'), inner(2, 3, '1', 'reverse')], [0, 1, 0, 1, 3, 2]],
    [{}, [inner(1, 2, '2', 'pingpong')], [0, 1, 2, 1, 3]],
    [{}, [inner(0, 2, '2'), inner(1, 1, '2')], [0, 1, 1, 2, 0, 1, 1, 2, 3]],
    [{ direction: 'reverse' }, [inner(1, 2, '2')], [3, 2, 1, 2, 1, 0]],
    [{ direction: 'reverse' }, [inner(1, 2, '1', 'reverse')], [3, 1, 2, 0]],
    [{ direction: 'pingpong' }, [inner(1, 2, '2')], [0, 1, 2, 1, 2, 3, 2, 1, 2, 1]],
    [{}, [inner(1, 2, undefined, 'reverse')], [0, 1, 2, 3]],
    [{}, [inner(0, 3, '2'), inner(3, 4, '2')], [0, 1, 2, 3]],
  ])('%j round %j shows %j', (outer, others, order) => {
    const [{ frames }] = fromAseprite(sheet(5, [tag('outer', 0, 3, outer), ...others]));
    // One window may hold several showings of a frame, and frame i lasts 10 × (i + 1) ms.
    const shown = frames.flatMap(({ frame, from, to }) =>
      Array(Math.round(((to - from) * 100) / (frame + 1))).fill(frame),
    );
    expect(shown).toEqual(order);
  });

  it("when the outer tag is exported alone, but not in another sprite's tag", () => {
    const tags = [tag('outer', 0, 2), inner(1, 2, '2')];
    expect(framesOf(fromAseprite(sheet(numbered('h #outer', 0, 1, 2), tags)))).toEqual({ outer: [0, 1, 2, 1, 2] });
    const two = [...numbered('a #outer', 0, 1, 2), ...numbered('b #inner', 0, 1)];
    expect(framesOf(fromAseprite(sheet(two, tags))).outer).toEqual([0, 1, 2]);
  });
});

describe('an export may have', () => {
  it('raw line breaks and tabs in user data and names', () => {
    const data = 'damage=8\n\t"heavy" \\';
    const clean = sheet(2, [tag('a\tb', 0, 1, { data })], [slice('hitbox', { 0: BOX })]);
    const frames = Object.fromEntries(clean.frames.map((one) => [one.filename, one]));
    const raw = JSON.stringify({ ...clean, frames }, null, 1)
      .replaceAll('\\n', '\r\n')
      .replaceAll('\\t', '\t');
    expect(fromAseprite(raw)).toMatchObject([
      { name: 'a\tb', data: { aseprite: { data } }, hitboxes: [{ damage: 8 }] },
    ]);
  });

  it('a slice with no keys', () => {
    expect(fromAseprite(sheet(2, [], [{ name: 'hitbox' }]))[0].hitboxes).toBeUndefined();
  });
});

describe('firstFrame settles what frame names cannot', () => {
  const tags = [tag('idle', 0, 1), tag('attack', 2, 5)];

  it('a frame range, or empty frames left out at the end', () => {
    expect(() => fromAseprite(sheet(4, tags))).toThrow(/"attack" runs to frame 5.*frame range.*pass firstFrame/);
    expect(framesOf(fromAseprite(sheet(4, tags), { firstFrame: 2 }))).toEqual({ attack: [0, 1, 2, 3] });
    expect(framesOf(fromAseprite(sheet(4, tags), { firstFrame: 0 }))).toEqual({ idle: [0, 1], attack: [2, 3] });
    expect(() => fromAseprite(sheet(4, tags), { firstFrame: 6 })).toThrow(/has no frame that is in one of its tags/);
  });

  it('numbers from 1, or an empty first frame', () => {
    const file = sheet(['h_1', 'h_2', 'h_3', 'h_4', 'h_5'], tags);
    expect(() => fromAseprite(file)).toThrow(/numbers its frames from 1.*pass firstFrame/);
    expect(framesOf(fromAseprite(file, { firstFrame: 1 }))).toEqual({ idle: [0], attack: [1, 2, 3, 4] });
  });

  it('which part of a split tag a slice is on', () => {
    const file = sheet(numbered('h #attack', 0, 1), tags, [slice('hitbox', { 5: BOX })]);
    expect(() => fromAseprite(file)).toThrow(/only part of its tag "attack".*pass firstFrame/);
    expect(spans(fromAseprite(file, { firstFrame: 4 })[0].hitboxes)).toEqual([[0.01, 0.03]]);
    expect(() => fromAseprite(file, { firstFrame: 5 })).toThrow(/options.firstFrame is 5 but must be from 2 to 4/);
  });
});

describe('a hash of frames', () => {
  it('is read in the order of the file, even with keys that are numbers or repeated', () => {
    const entry = (key, duration) => `"${key}": { "duration": ${duration}, "sourceSize": { "w": 8, "h": 8 } }`;
    const entries = [entry('b\\"}', 10), entry('7', 20), entry('1', 30), entry('1', 40)];
    const [clip] = fromAseprite(
      `{ "frames": { ${entries} }, "meta": { "frameTags": [${JSON.stringify(tag('a', 0, 3))}] } }`,
    );
    expect(clip.frames.map(({ to }) => to)).toEqual([0.01, 0.03, 0.06, 0.1]);
  });

  it.each([[[tag('a', 1, 10)]], [undefined]])(
    'that a tool has sorted as text is put right by its names: %j',
    (tags) => {
      const clean = sheet(12, tags);
      const sorted = [...clean.frames].sort((a, b) => (a.filename < b.filename ? -1 : 1));
      const shown = (frames) =>
        fromAseprite({ ...clean, frames: Object.fromEntries(frames.map((one) => [one.filename, one])) })[0].frames.map(
          ({ frame, to }) => [frames[frame].filename, to],
        );
      expect(shown(sorted)).toEqual(shown(clean.frames));
    },
  );

  it('gives the same clips as an array', () => {
    const array = sheet(12, [tag('a', 1, 11)]);
    const frames = Object.fromEntries(array.frames.map(({ filename, ...frame }) => [filename, frame]));
    expect(fromAseprite({ ...array, frames })).toEqual(fromAseprite(array));
  });
});

describe('frame names repair', () => {
  const two = [...numbered('bat', 0, 1), ...numbered('orc', 0, 1, 2)];

  it.each([
    [
      'two sprites',
      two,
      [tag('fly', 0, 1), tag('idle', 0, 0), tag('run', 1, 2)],
      { fly: [0, 1], idle: [2], run: [3, 4] },
    ],
    ['a sprite with no tags', two, [tag('run', 1, 2)], { run: [3, 4] }],
    ['tags that step back', two, [tag('die', 1, 1), tag('idle', 0, 0)], { die: [1], idle: [2] }],
    ['tags named after their sprite', two, [tag('orc_idle', 0, 0)], { orc_idle: [2] }],
    ['empty frames left out', numbered('hero', 1, 2, 4), [tag('a', 0, 2), tag('b', 3, 4)], { a: [0, 1], b: [2] }],
    ['tags called by numbers', two, [tag('1', 0, 1), tag('2', 0, 2)], { 1: [0, 1], 2: [2, 3, 4] }],
    ['numbers that count from 1', ['h_001.png', 'h_002.png', 'h_003.png'], [tag('a', 0, 1)], { a: [0, 1] }],
    ['one tag exported alone', numbered('hero #b', 0, 1), [tag('a', 0, 1), tag('b', 2, 3)], { b: [0, 1] }],
    [
      'one tag alone, named by {tag}',
      ['b0', 'b1'].map((n) => n.replace('b', 'b ')),
      [tag('a', 0, 1), tag('b', 2, 3)],
      { b: [0, 1] },
    ],
    [
      'split tags',
      [...numbered('h #all', 0, 1, 2), ...numbered('h #end', 0)],
      [tag('all', 0, 2), tag('end', 2, 2)],
      { all: [0, 1, 2], end: [3] },
    ],
    [
      'split tags less empty frames',
      [...numbered('h #a', 0), ...numbered('h #b', 0, 2)],
      [tag('a', 0, 0), tag('b', 1, 3)],
      { a: [0], b: [1, 2] },
    ],
    [
      'split layers',
      [...numbered('h (arms)', 0, 1, 2), ...numbered('h (legs)', 0, 1, 2)],
      [tag('a', 0, 0), tag('b', 1, 2)],
      { a: [0], b: [1, 2] },
    ],
    [
      'a tag inside another, in an atlas',
      ['bat/fly/0', 'orc/swing/0', 'orc/strike/0', 'orc/swing/2'],
      [tag('fly', 0, 0), tag('swing', 0, 2), tag('strike', 1, 1)],
      { fly: [0], swing: [1, 2, 3], strike: [2] },
    ],
    [
      'a tag whose name is part of another',
      ['a walk 0', 'a walk left 0', 'b walk 0'],
      [tag('walk', 0, 0), tag('walk left', 1, 1), tag('walk', 0, 0)],
      { walk: [0], 'walk left': [1], 'walk#2': [2] },
    ],
    [
      'nothing in one sprite with odd names',
      ['x 0', 'y 0', 'x 0'],
      [tag('a', 0, 0), tag('b', 1, 2)],
      { a: [0], b: [1, 2] },
    ],
    [
      'nothing in one sprite with names of its own',
      ['idle', 'windup', 'strike', 'spare'],
      [tag('a', 0, 0), tag('b', 1, 2)],
      { a: [0], b: [1, 2] },
    ],
    [
      'nothing when tags are out of order',
      numbered('hero', 0, 1, 2, 3),
      [tag('b', 2, 2), tag('a', 0, 1)],
      { a: [0, 1], b: [2] },
    ],
  ])('%s', (_, names, tags, expected) => {
    expect(framesOf(fromAseprite(sheet(names, tags)))).toEqual(expected);
  });

  it('no sheet whose names leave a doubt, and the error gives the export option', () => {
    expect(() => fromAseprite(sheet(two, [tag('idle', 0, 0)]))).toThrow(/holds several sprites.*--filename-format/);
    expect(() => fromAseprite(sheet(2, [tag('a', 0, 1), tag('b', 2, 3)]))).toThrow(
      /has 2 frames, but its tag "b" runs to frame 3/,
    );
  });

  it('no sheet in which Aseprite 1.2 may have closed the gaps in the tags', () => {
    const { frames, meta } = sheet(numbered('hero', 0, 1, 3, 4), [tag('a', 0, 1), tag('b', 2, 3)]);
    expect(() => fromAseprite({ frames, meta: { ...meta, version: '1.2.17' } })).toThrow(/may have renumbered/);
  });

  it('slice keys too, and give each slice to its own sprite', () => {
    const tags = [tag('fly', 0, 1), tag('run', 0, 2)];
    const live = (slices) => fromAseprite(sheet(two, tags, slices)).map(({ hitboxes }) => hitboxes && spans(hitboxes));
    expect(live([slice('orc hitbox', { 2: BOX })])).toEqual([undefined, [[0.07, 0.12]]]);
    expect(live([slice('hitbox', { 1: BOX }), slice('hitbox', { 2: BOX })])).toEqual([[[0.01, 0.03]], [[0.07, 0.12]]]);
    expect(() => live([slice('hitbox', { 1: BOX })])).toThrow(
      /slice "hitbox" could belong to any of the sheet's 2 sprites/,
    );
  });
});

describe('slices', () => {
  const load = (slices, options?, more?) => fromAseprite(sheet(4, [tag('a', 0, 3, more)], slices), options)[0];

  it('become mirrored boxes about the centre of the canvas', () => {
    expect(load([slice('hitbox', { 1: BOX })]).hitboxes).toEqual([
      {
        name: 'hitbox',
        from: 0.01,
        to: 0.1,
        shape: { type: 'box', size: [8, 4] },
        offset: [8, -2],
        turn: 'mirror',
        damage: 1,
      },
    ]);
  });

  it('give abutting windows when they change, one when they do not, and none under a key of no size', () => {
    const { hitboxes } = load([slice('hitbox', { 0: BOX, 1: BOX, 2: [0, 0, 4, 4], 3: [0, 0, 0, 0] })]);
    expect(spans(hitboxes)).toEqual([
      [0, 0.03],
      [0.03, 0.06],
    ]);
  });

  it('can be read as keyed, all together or one at a time', () => {
    const slices = [slice('hitbox', { 1: BOX }), slice('hurtbox', { 0: BOX })];
    const clip = load(slices, { sliceKeys: 'keyed', hurtboxes: { hurtbox: { sliceKeys: 'held', multiplier: 2 } } });
    expect(spans(clip.hitboxes)).toEqual([[0.01, 0.03]]);
    expect(clip.hurtboxes).toMatchObject([{ from: 0, to: 0.1, multiplier: 2 }]);
  });

  it('are chosen by the words in their names, unless the options name them', () => {
    const slices = ['swordHitBox', 'Attack', 'white', 'hurt-head', 'hurt-head', 'hit_hurt'].map((name) =>
      slice(name, { 0: BOX }),
    );
    const names = (options) =>
      [load(slices, options).hitboxes, load(slices, options).hurtboxes].map((all) => all?.map(({ name }) => name));
    expect(names({})).toEqual([
      ['swordHitBox', 'Attack'],
      ['hurt-head', 'hurt-head#2', 'hit_hurt'],
    ]);
    expect(names({ hurtboxes: ['Attack'] })).toEqual([['swordHitBox'], ['Attack']]);
    expect(names({ hitboxes: ['white'], hurtboxes: [] })).toEqual([['white'], undefined]);
  });

  it('take their damage from the options, then the tag, then their own user data', () => {
    const damage = (own, options?, tagged?) =>
      load([slice('hitbox', { 0: BOX }, own)], options, tagged).hitboxes[0].damage;
    expect(damage({ data: 'fire; Damage: 2.5' })).toBe(2.5);
    expect(damage({ data: '{"damage":3,"x":1}' })).toBe(3);
    expect(damage({ properties: { damage: 4 } })).toBe(4);
    expect(damage({ data: 'chip-damage=3 fire.damage=4 self_damage=5 damage=6' })).toBe(6);
    expect(damage({ data: 'damage=2' }, {}, { data: 'damage=5' })).toBe(5);
    expect(damage({ data: 'damage=2' }, { damage: 6 })).toBe(6);
    expect(damage({}, { damage: 6, hitboxes: { hitbox: { damage: 7 } } })).toBe(7);
    expect(damage({}, { hitboxes: { hitbox: { damage: 7 } }, clips: { a: { damage: 8 } } })).toBe(8);
    expect(() => damage({ data: 'damage=2,5' })).toThrow(
      'the damage in the user data of "hitbox" is "2,5" but must be a number',
    );
  });

  it('pass user data on', () => {
    const clip = load([slice('hitbox', { 0: BOX }, { properties: { stun: true } })], {}, { data: 'heavy' });
    expect([clip.data, clip.hitboxes[0].data]).toEqual([
      { aseprite: { data: 'heavy' } },
      { aseprite: { properties: { stun: true } } },
    ]);
  });

  it('are placed by origin, scale and facing', () => {
    const slices = [slice('hitbox', { 0: BOX }), slice('feet', { 1: [10, 12, 4, 4], 3: [12, 12, 4, 4] })];
    expect(load(slices, { origin: [16, 16], scale: 0.5, facing: 'left', turn: 'rotate' }).hitboxes).toMatchObject([
      { shape: { size: [4, 2] }, offset: [-4, -5], turn: 'rotate' },
    ]);
    expect(load(slices, { origin: 'feet' }).hitboxes.map(({ offset }) => offset)).toEqual([
      [12, -8],
      [10, -8],
    ]);
  });

  it('keep their place on frames where the origin slice is absent', () => {
    const [FEET, ABSENT] = [
      [10, 12, 4, 4],
      [0, 0, 0, 0],
    ];
    const offsets = (keys) =>
      load([slice('hitbox', { 0: BOX }), slice('origin', keys)]).hitboxes.map(({ offset }) => offset);
    expect(offsets({ 0: FEET, 2: ABSENT })).toEqual([[12, -8]]);
    expect(offsets({ 0: ABSENT, 2: FEET })).toEqual([[12, -8]]);
    expect(offsets({ 0: ABSENT })).toEqual([[8, -2]]);
  });
});

describe('options by frame number', () => {
  const load = (a, options = {}) =>
    fromAseprite(sheet(4, [tag('a', 1, 3, { direction: 'pingpong' })], [slice('hitbox', { 0: BOX })]), {
      clips: { a },
      ...options,
    })[0];

  it('make the front of the canvas a hitbox each time the frame shows, in place of any slices', () => {
    const clip = load({ loop: false, hitboxes: [{ frames: [1], damage: 8 }] });
    expect(clip.loop).toBe(false);
    expect(spans(clip.hitboxes)).toEqual([
      [0.02, 0.05],
      [0.09, 0.12],
    ]);
    expect(clip.hitboxes[0]).toMatchObject({ shape: { size: [16, 16] }, offset: [8, 0], damage: 8 });
    expect(load({ hitboxes: [] }).hitboxes).toBeUndefined();
  });

  it('find the front whichever way the art looks', () => {
    const front = (options) => load({ hitboxes: [{ frames: [0] }] }, options).hitboxes[0];
    expect(front({ facing: 'left', origin: [20, 8] })).toMatchObject({ shape: { size: [20, 16] }, offset: [10, 0] });
    expect(front({ origin: [32, 8] })).toMatchObject({ shape: { size: [32, 16] }, offset: [-16, 0] });
  });

  it('take bounds in pixels, or a shape in world units', () => {
    const shape = { type: 'sphere', radius: 5 };
    const hitboxes = [
      { frames: [0], bounds: { x: 20, y: 4, w: 8, h: 4 } },
      { name: 'orb', frames: [1, 2], shape, offset: [3, 0] },
    ];
    expect(load({ hitboxes }, { scale: 2 }).hitboxes).toMatchObject([
      { shape: { size: [16, 8] }, offset: [16, -4] },
      { name: 'orb', shape, offset: [3, 0], from: 0.02, to: 0.12 },
    ]);
  });

  it('add markers', () => {
    expect(load({ markers: [{ name: 'step', frame: 1 }] }).markers).toEqual([
      { name: 'step', at: 0.02 },
      { name: 'step', at: 0.09 },
    ]);
  });
});

describe('a mistake gets a clear error', () => {
  const good = sheet(2, [tag('a', 0, 1)], [slice('blade', { 0: BOX })]);
  const hitbox = (fields) => ({ clips: { a: { hitboxes: [{ frames: [0], ...fields }] } } });

  it.each([
    ['{"layers":[]}', {}, /has no frames.*Export Sprite Sheet.*--data/],
    ['[]', {}, /the file is \[\] but must be an Aseprite export/],
    ['<html>', {}, /not valid JSON at line 1: "<html>" is out of place/],
    ['{\n"frames": [\nNaN\n]\n}', {}, /^[^\n]*not valid JSON at line 3: "NaN" is out of place[^\n]*$/],
    ['{\n"frames": [\n:\n]\n}', {}, /^[^\n]*not valid JSON[^\n]*$/],
    ['{\n"frames": []\n"meta": {}}', {}, /not valid JSON at line 3/],
    ['{\n"frames": [],\n}', {}, /not valid JSON at line 2: "," is out of place/],
    [{ frames: [{ sourceSize: { w: 1, h: 1 } }] }, {}, /frames\[0\].duration is missing.*TexturePacker/],
    [{ frames: { a: 1 } }, {}, /frames\[0\] is 1 but must be an object/],
    [sheet(2, [tag('a', 1, 0)]), {}, /meta.frameTags\[0\].to is 0 but must be no less than from, 1/],
    [sheet(2, [tag('a', 0, 1, { direction: 'up' })]), {}, /direction is "up" but must be one of/],
    [sheet(2), { clips: { slash: {} } }, /names "slash", which is not a clip.*--list-tags/],
    [sheet(2), { hitboxes: ['blade'] }, /names the slice "blade".*--list-slices/],
    [good, { origin: 'feet' }, /options.origin names the slice "feet".*Use one of "blade"/],
    [good, { hitboxes: 'blade' }, /Write \["blade"\]/],
    [good, { dmg: 3 }, /options.dmg is 3 but is not a known field/],
    [good, hitbox({ frames: [2] }), /options.clips.a.hitboxes\[0\].frames\[0\] is 2 but must be from 0 to 1/],
    [good, hitbox({ offset: [1, 0] }), /offset needs a shape/],
    [good, hitbox({ shape: { type: 'sphere', radius: 1 }, bounds: { x: 0, y: 0, w: 1, h: 1 } }), /together with shape/],
  ])('%#', (file, options, message) => {
    expect(() => fromAseprite(file, options)).toThrow(message);
  });
});
