import fc from 'fast-check';
import { quat, vec3 } from 'gl-matrix';
import { filter, map } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { box, capsule, cmd, createWorld, defineClip, plane, sphere } from 'rx-combat';

const radians = (degrees) => (degrees * Math.PI) / 180;
const at = (degrees, distance = 1.5) => [distance * Math.cos(radians(degrees)), distance * Math.sin(radians(degrees))];
const turning = (...pairs) => pairs.map(([time, degrees]) => ({ at: time, rotation: radians(degrees) }));
const blade = { name: 'blade', shape: capsule({ radius: 0.05, from: [0.5, 0], to: [2, 0] }), damage: 1 };
const target = (id, position, more = {}) => ({ id, position, shape: sphere(0.1), health: 100, ...more });
const wall = (x, more = {}) => ({ body: 'static', layer: 'walls', position: [x, 0], shape: box([0.02, 3]), ...more });

describe.each([10, 60, 240])('at %i Hz', (tickRate) => {
  /** Plays a swing for a second, with a save and a restore before every tick, and lists what it hit. */
  function swing(hitbox, entities, { clip = {}, owner = {}, script = {}, ...options } = {} as Record<string, never>) {
    const clips = [
      { name: 'swing', duration: 0.5, hitboxes: [{ ...blade, ...hitbox }], ...clip },
      ...(options.clips ?? []),
    ];
    const world = createWorld({
      dimensions: 2,
      tickRate,
      ...options,
      clips,
      entities: [{ id: 'hero', ...owner }, ...entities],
    });
    const hits: string[] = [];
    world.hit$.subscribe(({ target, hurtbox }) => hits.push(hurtbox === 'body' ? target : `${target}.${hurtbox}`));
    for (let tick = 1; tick <= tickRate; tick++) {
      if (tick % Math.ceil(tickRate / 60) === 0) world.restore(world.save());
      world.dispatch(script[tick] ?? (tick === 1 ? cmd.play('hero', 'swing') : []));
      world.step();
    }
    return hits;
  }
  const sweep = { from: 0.05, to: 0.15, keys: turning([0, -80], [0.2, 80]) };
  const fan = [-50, -40, 0, 40, 50].map((degrees) => target(`${degrees}`, at(degrees)));
  const still = { from: 0, to: 0.5, keys: [{ at: 0 }] };

  it('a blade is swept along its whole arc, even within one tick', () => {
    const spin = { from: 0.02, to: 0.03, keys: turning([0.02, 0], [0.025, 120], [0.03, 240]) };
    expect(swing(spin, [target('near', at(60, 2.14)), target('behind', at(300))])).toEqual(['near']);
    expect(swing(spin, [target('far', at(60, 2.16))])).toEqual([]);
  });

  it('it is swept from exactly the start of its window to exactly the end, and hits in the order that it arrives', () => {
    expect(swing(sweep, fan)).toEqual(['-40', '0', '40']);
  });

  it('a window that ends with its clip is swept to the end', () => {
    expect(swing(sweep, fan, { clip: { duration: 0.15 } })).toEqual(['-40', '0', '40']);
  });

  it('so is one whose clip is followed at once by another', () => {
    const next = (rule) =>
      rule.animationEvent$.pipe(
        filter(({ type, clip }) => type === 'end' && clip === 'swing'),
        map(() => cmd.play('hero', 'rest')),
      );
    const options = { clip: { duration: 0.15 }, clips: [{ name: 'rest', duration: 1 }], rules: { next } };
    expect(swing(sweep, fan, options)).toEqual(['-40', '0', '40']);
  });

  it('a freeze in answer to the move loses none of the arc', () => {
    const freeze = (rule) => rule.tick$.pipe(map(({ tick }) => cmd.set('hero', { timeScale: tick % 2 })));
    expect(swing(sweep, fan, { rules: { freeze } })).toEqual(['-40', '0', '40']);
  });

  it('each cycle of a loop sweeps the same arc', () => {
    const hits = swing(sweep, fan, { clip: { duration: 0.35, loop: true } });
    expect(hits).toEqual(Array(3).fill(['-40', '0', '40']).flat());
  });

  it('the keys of a hitbox with no clip count from its opening, for its duration', () => {
    const open = cmd.spawnHitbox({ ...blade, owner: 'hero', duration: 0.15, keys: turning([0, -40], [0.3, 120]) });
    expect(swing(sweep, fan, { script: { 1: open } })).toEqual(['-40', '0', '40']);
    const late = (rule) => rule.act$.pipe(map(({ tick }) => (tick === 1 ? open : [])));
    expect(swing(sweep, fan, { script: { 1: [] }, rules: { late } })).toEqual(['-40', '0', '40']);
  });

  it('keys turn the shorter way', () => {
    const targets = [target('ahead', at(0)), target('behind', at(180))];
    expect(swing({ from: 0, to: 0.1, keys: turning([0, 20], [0.1, 340]) }, targets)).toEqual(['ahead']);
  });

  it('two keys at one time make a jump, which is not swept', () => {
    const keys = turning([0, -40], [0.1, -40], [0.1, 40]);
    expect(swing({ from: 0, to: 0.25, keys }, fan)).toEqual(['-40', '40']);
    expect(swing({ from: 0.1, to: 0.25, keys }, fan)).toEqual(['40']);
    expect(swing({ from: 0, to: 0.1, keys }, fan)).toEqual(['-40']);
  });

  it('its owner’s turn is swept too, but only with keys', () => {
    const targets = [target('between', at(45))];
    const script = { 3: cmd.face('hero', [0, 1]) };
    expect(swing(still, targets, { script })).toEqual(['between']);
    expect(swing({ ...still, keys: undefined }, targets, { script })).toEqual([]);
  });

  it('a turn that a rule makes after the hits is swept on the next tick', () => {
    const turn = (rule) => rule.act$.pipe(map(({ tick }) => (tick === 2 ? cmd.face('hero', [0, 1]) : [])));
    expect(swing(still, [target('between', at(45))], { rules: { turn } })).toEqual(['between']);
  });

  it('a turn before the swing, a flip and a teleport are not swept', () => {
    const [up, between] = [[target('up', at(90)), target('down', at(270))], [target('between', at(45))]];
    expect(swing(still, between, { script: { 1: [cmd.play('hero', 'swing'), cmd.face('hero', [0, 1])] } })).toEqual([]);
    expect(swing({ ...still, turn: 'mirror' }, up, { script: { 3: cmd.face('hero', [-1, 0.1]) } })).toEqual([]);
    expect(swing(still, up, { script: { 3: cmd.face('hero', [-1, 0]) } })).toEqual([]);
    const blink = [cmd.teleport('hero', [0.01, 0]), cmd.face('hero', [0, 1])];
    expect(swing(still, between, { script: { 3: blink } })).toEqual([]);
  });

  it('a mirrored swing is the mirror image', () => {
    const keys = turning([0, 60], [0.1, 0]);
    const targets = [target('upLeft', at(150)), target('downLeft', at(210)), target('upRight', at(30))];
    expect(swing({ from: 0, to: 0.1, keys, turn: 'mirror' }, targets, { owner: { facing: [-1, 0] } })).toEqual([
      'upLeft',
    ]);
  });

  it('a solid on a layer of stoppedBy spares a target behind it', () => {
    const stopped = { ...sweep, stoppedBy: ['walls'] };
    const orc = target('orc', at(0));
    for (const body of ['static', 'kinematic', 'dynamic', 'external']) {
      expect(swing(stopped, [orc, wall(1, { body })])).toEqual([]);
      expect(swing({ ...stopped, keys: undefined }, [orc, wall(1, { body })])).toEqual([]);
    }
    expect(swing(stopped, [orc, wall(1.8)])).toEqual(['orc']);
    expect(swing(stopped, [orc, wall(1, { layer: 'glass' })])).toEqual(['orc']);
    expect(swing(stopped, [orc, wall(1, { trigger: true })])).toEqual(['orc']);
  });

  it('a blade that first meets a target behind cover still hits the part that sticks out', () => {
    const half = wall(1, { position: [1, -1.5] });
    expect(swing({ ...sweep, stoppedBy: ['walls'] }, [target('orc', at(0), { shape: sphere(0.3) }), half])).toEqual([
      'orc',
    ]);
  });

  it('it lands on the hurtbox that it reaches first', () => {
    const hurtboxes = { arm: { shape: sphere(0.1), offset: [0, -0.3] }, head: { shape: sphere(0.1), multiplier: 2 } };
    expect(swing(sweep, [target('orc', at(0), { hurtboxes })])).toEqual(['orc.arm']);
  });

  it('a keyed hurtbox is swept through a hitbox that holds still', () => {
    const keys = [
      { at: 0.11, offset: [0, 1] },
      { at: 0.112, offset: [0, -1] },
    ];
    const duck = { name: 'duck', duration: 1, hurtboxes: [{ name: 'head', shape: sphere(0.1), from: 0, to: 1, keys }] };
    const script = { 1: [cmd.play('hero', 'swing'), cmd.play('orc', 'duck')] };
    expect(swing({ from: 0, to: 0.5 }, [target('orc', at(0))], { clips: [duck], script })).toEqual(['orc.head']);
  });

  it('a target that crosses the arc at another moment than the blade is spared', () => {
    const runner = (y) => target('runner', [1.5, y], { velocity: [0, 30], body: 'kinematic' });
    // It has moved for one tick by the time that the clip is at 0.
    expect(swing(sweep, [runner(-30 / tickRate - 3)])).toEqual(['runner']);
    expect(swing(sweep, [runner(-30 / tickRate - 1.2)])).toEqual([]);
  });
});

describe('a snapshot', () => {
  const keys = [
    { at: 0, offset: [1, 0] },
    { at: 1, offset: [3, 0], rotation: Math.PI / 2 },
  ];
  const placed = { name: 'arm', shape: box([1, 0.2]), offset: [0, 1], from: 0, to: 1, keys };
  const clips = [{ name: 'reach', duration: 1, hitboxes: [placed], hurtboxes: [placed] }];
  const halfway = () => {
    const world = createWorld({ dimensions: 2, clips, entities: [{ id: 'hero', health: 1, facing: [0, 1] }] });
    world.dispatch(cmd.play('hero', 'reach'));
    world.step(31);
    return world;
  };
  const near = (...parts) => parts.map((part) => expect.closeTo(part, 9));

  it('shows keyed shapes where their keys put them, and shots meet them there', () => {
    const { snapshot } = halfway();
    const pose = { position: near(-1, 2), axes: [near(...at(135, 1)), near(...at(225, 1))] };
    expect([...snapshot.hitboxes(), ...snapshot.hurtboxes()]).toMatchObject([pose, pose]);
    expect(snapshot.hitscan({ origin: [-9, 2], direction: [1, 0] })).toMatchObject([{ hurtbox: 'arm' }]);
  });

  it('a hitbox that is cut short goes from where it was', () => {
    const world = halfway();
    const gone: unknown[] = [];
    world.hitboxDespawn$.subscribe(({ position }) => gone.push(position));
    world.dispatch(cmd.stop('hero'));
    world.step();
    expect(gone).toEqual([near(-1, 2)]);
  });
});

describe('bad keys', () => {
  const clipWith = (keys, more = {}) => ({
    name: 'a',
    duration: 1,
    hitboxes: [{ ...blade, shape: sphere(1), from: 0, to: 1, keys, ...more }],
  });
  it.each([
    [2, [], /keys is \[\] but must be a list of one key or more/],
    [2, [{ at: 0.5 }, { at: 0.2 }], /keys\[1\].at is 0.2 but must be no earlier than the key before it, 0.5/],
    [2, [{ at: 0, rotation: [0, 0, 0, 1] }], /keys\[0\].rotation/],
    [3, [{ at: 0, rotation: 1 }], /keys\[0\].rotation/],
    [3, [{ at: 0, rotation: [0, 0, 0, 0] }], /keys\[0\].rotation/],
    [4, [{ at: 0 }], /keys is for 2D and 3D, but this is 4D/],
    [2, Array(100_001).fill({ at: 0 }), /100001 keys, past the limit of 100000/],
  ])('are refused in %iD, case %#', (dimensions, keys, message) => {
    expect(() => createWorld({ dimensions, clips: [defineClip(clipWith(keys))] })).toThrow(message);
  });

  it('are refused on a plane', () => {
    expect(() => defineClip(clipWith([{ at: 0 }], { shape: plane({ normal: [0, 1] }) }))).toThrow(
      /keys is given for a plane/,
    );
  });
});

it('in 3D a swing hits just what a dense sampling of it touches, at any tick rate', { timeout: 120_000 }, () => {
  const part = (most) => fc.integer({ min: -1000, max: 1000 }).map((n) => (n / 1000) * most);
  const vector = (most) => fc.tuple(part(most), part(most), part(most));
  const rotation = fc.tuple(part(1), part(1), part(1), part(1)).filter((q) => Math.hypot(...q) > 0.1);
  const poses = fc.array(fc.record({ offset: vector(0.5), rotation }), { minLength: 2, maxLength: 4 });
  const spots = fc.array(vector(1.5), { minLength: 12, maxLength: 12 });
  const seen = { hit: 0, spared: 0 };
  const property = fc.property(
    poses,
    spots,
    vector(4),
    part(3),
    fc.constantFrom(7, 60, 240),
    (list, places, velocity, yaw, tickRate) => {
      const keys = list.map((pose, i) => ({ at: (0.2 * i) / (list.length - 1), ...pose }));
      const unit = (q) => quat.normalize([], q);
      // Two orientations a half turn apart have no shorter way.
      fc.pre(keys.slice(1).every((key, i) => Math.abs(quat.dot(unit(key.rotation), unit(keys[i].rotation))) > 1e-6));
      const gapAt = (time, place) => {
        const i = Math.min(
          keys.length - 2,
          keys.findLastIndex((key) => key.at <= time),
        );
        const share = (time - keys[i].at) / (keys[i + 1].at - keys[i].at);
        const turned = quat.slerp([], unit(keys[i].rotation), unit(keys[i + 1].rotation), share);
        const local = vec3.rotateY([], vec3.scaleAndAdd([], place, velocity, -time - 1 / tickRate), [0, 0, 0], -yaw);
        vec3.subtract(local, local, vec3.lerp([], keys[i].offset, keys[i + 1].offset, share));
        const [x, y, z] = vec3.transformQuat([], local, quat.conjugate([], turned));
        return Math.hypot(x - Math.min(1.5, Math.max(0.2, x)), y, z) - 0.35;
      };
      const shape = capsule({ radius: 0.05, from: [0.2, 0, 0], to: [1.5, 0, 0] });
      const hero = { id: 'hero', velocity, facing: [Math.cos(yaw), 0, -Math.sin(yaw)] };
      const world = createWorld({
        dimensions: 3,
        tickRate,
        clips: [{ name: 'swing', duration: 0.2, hitboxes: [{ name: 'blade', shape, from: 0.03, to: 0.18, keys }] }],
        entities: [
          hero,
          ...places.map((position, i) => target(`${i}`, position, { shape: sphere(0.3), body: 'static' })),
        ],
      });
      const hits: string[] = [];
      world.hit$.subscribe((hit) => hits.push(hit.target));
      world.dispatch(cmd.play('hero', 'swing'));
      world.step(Math.ceil(0.2 * tickRate) + 2);
      places.forEach((place, i) => {
        const gap = Math.min(...Array.from({ length: 1501 }, (_, step) => gapAt(0.03 + step / 10_000, place)));
        // Between two samples the blade moves less than 0.01.
        if (gap > -1e-4 && gap < 0.005) return;
        seen[gap < 0 ? 'hit' : 'spared']++;
        expect(hits.filter((id) => id === `${i}`)).toHaveLength(gap < 0 ? 1 : 0);
      });
    },
  );
  fc.assert(property, { seed: 17, numRuns: 60 });
  expect(Math.min(seen.hit, seen.spared)).toBeGreaterThan(60);
});
