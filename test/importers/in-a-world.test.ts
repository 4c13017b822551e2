import { cmd, createWorld, sphere } from 'rx-combat';
import { formatClips, fromAseprite, fromTiled, parseClips } from 'rx-combat/importers';
import { describe, expect, it } from 'vitest';
import { map, objectLayer, points, sheet, slice, tag, tileLayer } from './builders';
import { hasSamples, MAPS, sample, SHEETS } from './samples';

function collect(stream) {
  const events = [];
  stream.subscribe((event) => events.push(event));
  return events;
}

const duel = (clips, { facing = [1, 0], orcAt = [14, 0] } = {}) =>
  createWorld({
    dimensions: 2,
    clips,
    entities: [
      { id: 'hero', facing, faction: 'players' },
      { id: 'orc', position: orcAt, shape: sphere(2), health: 100 },
    ],
  });

describe('an imported level', () => {
  const rolled = (layers, position, velocity, options?) => {
    const ball = { id: 'ball', position, velocity, shape: sphere(2) };
    const world = createWorld({ dimensions: 2, entities: [...fromTiled(map(layers), options), ball] });
    const entered = collect(world.triggerEnter$);
    world.step(60);
    return { at: world.snapshot.get('ball').position, entered: entered.map(({ trigger }) => trigger) };
  };

  it.each([
    ['solid tiles', [tileLayer([[0, 0, 1]])], 30],
    ['a rotated box', [objectLayer([{ x: 40, width: 16, height: 8, rotation: 90 }])], 30],
    ['a polyline', [objectLayer([{ x: 32, polyline: points([0, 0], [0, 16]) }])], 29.5],
    [
      'the inside of a concave polygon',
      [objectLayer([{ polygon: points([20, 0], [60, 0], [60, 16], [20, 16], [20, 12], [50, 12], [50, 4], [20, 4]) }])],
      48,
    ],
  ])('stops a fast body with %s', (_, layers, x) => {
    expect(rolled(layers, [0, 8], [6000, 0]).at).toEqual([expect.closeTo(x, 4), expect.closeTo(8, 4)]);
  });

  it('lets a body through its triggers and spawn points, and reports the triggers', () => {
    const things = objectLayer([
      { x: 20, width: 8, height: 16, type: 'Lava' },
      { x: 40, width: 8, height: 16, type: 'spawn' },
    ]);
    expect(rolled([things], [0, 8], [60, 0])).toEqual({ at: [60, 8], entered: ['tiled:1'] });
  });

  it.skipIf(!hasSamples).each(Object.values(MAPS))('from %s runs, and rays find each of its solids', (path) => {
    const entities = fromTiled(sample(path), { read: sample, path });
    const world = createWorld({ dimensions: 2, entities });
    world.step(2);
    expect(world.snapshot.ids()).toHaveLength(entities.length);
    for (const { id, position, data } of entities.filter(({ data }) => data.tiled.role === 'solid')) {
      const found = [
        [1, 0],
        [0, 1],
      ].flatMap((direction) => {
        const origin = position.map((part, axis) => part - 5000 * direction[axis]);
        return world.snapshot.raycastAll({ origin, direction }).map(({ entity }) => entity);
      });
      expect(found, data.tiled.layer).toContain(id);
    }
  });
});

describe('an imported clip', () => {
  // The slice is live from 10 to 30 ms, and reaches from 8 to 16 in front of the canvas's centre.
  const jab = fromAseprite(
    sheet(3, [tag('jab', 0, 2, { repeat: '1' })], [slice('hitbox', { 1: [24, 4, 8, 8], 2: [0, 0, 0, 0] })]),
    { damage: 7 },
  );

  it.each([
    [[1, 0], [14, 0], [[2, 7]]],
    [[-1, 0], [-14, 0], [[2, 7]]],
    [[-1, 0], [14, 0], []],
    [[1, 0], [19, 0], []],
  ])('facing %j, hurts a target at %j where and when its slice is drawn: %j', (facing, orcAt, expected) => {
    const world = duel(jab, { facing, orcAt });
    const damages = collect(world.damage$);
    world.dispatch(cmd.play('hero', 'jab'));
    world.step(10);
    expect(damages.map(({ tick, amount }) => [tick, amount])).toEqual(expected);
  });

  it('that is live on frames 4 to 6 is tested on the 4th, 5th and 6th ticks of its play', () => {
    const world = duel(parseClips('clip,from,to,duration,radius\njab,4,6,10,1', { fps: 60 }));
    const snapshots = collect(world.snapshot$);
    world.dispatch(cmd.play('hero', 'jab'));
    world.step(12);
    expect(snapshots.filter((one) => one.hitboxes().length > 0).map(({ tick }) => tick)).toEqual([4, 5, 6]);
  });

  it.skipIf(!hasSamples).each(SHEETS)('from %s plays for as long as the sheet says, by way of CSV', (path) => {
    for (const clip of parseClips(formatClips(fromAseprite(sample(path)), 'csv'))) {
      const world = duel([clip]);
      const events = collect(world.animationEvent$);
      world.dispatch(cmd.play('hero', clip.name));
      const ticks = 1 + Math.ceil(clip.duration * 60 - 1e-6);
      world.step(ticks);
      expect(events.find(({ type }) => type === (clip.loop ? 'loop' : 'end')).tick).toBe(ticks);
    }
  });
});

describe('hot reload', () => {
  const jab = (cells) => parseClips(`clip,name,from (s),to (s),duration (s),radius,damage\njab,${cells}`)[0];
  const before = jab('fist,0.05,0.2,0.3,20,10');

  it.each([
    ['a shorter clip', jab('elbow,0,0.01,0.02,20,3'), 3],
    ['a later window', jab('fist,0.25,0.3,0.3,20,3'), 3],
    ['no hitbox', jab('whoosh,0.1,,0.3'), 0],
  ])('with %s, on any tick of a play, changes only the next play', (_, after, damage) => {
    const eventsWhen = (reloadAfter) => {
      const world = duel([before]);
      const events = collect(world.events$);
      world.dispatch(cmd.play('hero', 'jab'));
      for (let tick = 1; tick <= 20; tick++) {
        world.step();
        if (tick === reloadAfter) world.registerClip(after);
      }
      world.dispatch(cmd.play('hero', 'jab'));
      world.step(20);
      expect(world.snapshot.get('orc').health.current).toBe(90 - damage);
      expect(world.snapshot.hitboxes()).toEqual([]);
      return JSON.stringify(events);
    };
    const undisturbed = eventsWhen(20);
    for (let tick = 1; tick < 20; tick++) expect(eventsWhen(tick)).toBe(undisturbed);
  });

  it('of a clip that does not fit the world is refused, and the old one stays', () => {
    const world = duel([before]);
    const [solid] = parseClips('clip,from,to,radius,z\njab,0,0.1,20,1');
    expect(() => world.registerClip(solid)).toThrow(/^registerClip: clip.hitboxes\[0\].offset/);
    expect(world.snapshot.clip('jab')).toEqual(before);
  });
});
