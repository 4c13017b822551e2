import { fromAseprite } from 'rx-combat/importers';
import { describe, expect, it } from 'vitest';
import { hasSamples, sample } from './samples';

/** With the origin at the canvas's top left, a window's box is the slice's own bounds. */
const load = (file, options = {}) =>
  Object.fromEntries(
    fromAseprite(sample(`aseprite/${file}.json`), { origin: [0, 0], ...options }).map((clip) => [clip.name, clip]),
  );
const windows = (clip, name) =>
  (clip.hitboxes ?? [])
    .filter((window) => window.name === name)
    .map(
      ({
        from,
        to,
        offset: [x, y],
        shape: {
          size: [w, h],
        },
      }) => [from, to, x - w / 2, y - h / 2, w, h],
    );
const frames = (clip) => clip.frames.map(({ frame }) => frame);

describe.skipIf(!hasSamples)('real Aseprite exports', () => {
  it('monogame-player: a key holds across tags, unless slices are read as keyed', () => {
    const foot = 'foot-on-ground-hitbox';
    const held = load('monogame-player');
    expect(Object.keys(held)).toHaveLength(8);
    expect(held['walk right'].duration).toBe(0.6);
    expect(windows(held['walk down'], foot)[0]).toEqual([0, 0.15, 35, 53, 14, 5]);
    expect(windows(held['idle down'], foot)).toEqual([]);
    expect(windows(held['idle up'], foot)).toEqual([[0, 0.15, 16, 53, 13, 5]]);
    expect(windows(load('monogame-player', { sliceKeys: 'keyed' })['idle up'], foot)).toEqual([]);
  });

  it('made-swordsman: windows follow reverse and repeated pingpong', () => {
    const { slash, backslash, flurry } = load('made-swordsman');
    expect(slash.duration).toBe(0.35);
    expect(windows(slash, 'hitbox')).toEqual([[0.08, 0.2, 30, 6, 14, 12]]);
    expect(windows(backslash, 'hitbox')).toEqual([[0.15, 0.27, 30, 6, 14, 12]]);
    expect(flurry.duration).toBe(0.63);
    expect(flurry.hitboxes.map(({ from, to }) => [from, to])).toEqual([
      [0.15, 0.27],
      [0.51, 0.63],
    ]);
  });

  it('made-swordsman: with no options the pivot at (24, 32) is the origin and the user data gives the damage', () => {
    const { slash } = load('made-swordsman', { origin: undefined });
    expect(slash.hitboxes).toMatchObject([{ offset: [37 - 24, 12 - 32], damage: 10, turn: 'mirror' }]);
    expect(slash.hurtboxes).toMatchObject([
      { from: 0, to: 0.08 },
      { from: 0.08, to: 0.35 },
    ]);
  });

  it.each([
    ['complex', { start: 0.6, 'ping-pong': 0.7, reverse: 1.1, end: 2.4 }],
    ['beetle', { Loop: 2, 'Animation 2': 1 }],
    ['flixel-player', { walk: 1, swim: 0.5 }],
    ['trimmed', { Tag1: 0.1, Tag2: 0.2 }],
    ['atlas', { Player_Run: 0.4, WimdyBird_Flap: 0.16 }],
  ])('%s has the durations %o', (file, durations) => {
    const clips = load(file);
    for (const [name, duration] of Object.entries(durations)) expect(clips[name].duration).toBe(duration);
  });

  it('beetle: pingpong shows a turning frame once', () => {
    const clips = load('beetle');
    expect(frames(clips.Loop)).toEqual([0, 1, 2, 1]);
    expect(frames(clips['Animation 2'])).toEqual([2, 1]);
  });

  it('flixel-player: both tags called fall survive', () => {
    const clips = load('flixel-player');
    expect(Object.keys(clips)).toHaveLength(18);
    expect([frames(clips.fall), frames(clips['fall#2'])]).toEqual([[2], [4]]);
  });

  it('atlas: every tag finds the frames that carry its name', () => {
    const names = JSON.parse(sample('aseprite/atlas.json')).frames.map(({ filename }) => filename.split(':')[0]);
    const clips = load('atlas');
    expect(frames(clips.Player_Run)).toEqual([18, 19, 20, 21]);
    expect(Object.keys(clips)).toHaveLength(11);
    for (const clip of Object.values(clips))
      expect(frames(clip)).toEqual(names.flatMap((name, i) => (name === clip.name ? i : [])));
  });
});
