import { behavior, behaviorState, capsule, cmd, createWorld, sphere, vec } from 'rx-combat';
import type { EntityDefinition, Vec, WorldOptions } from 'rx-combat';
import { navigation } from 'rx-combat/navigation';
import { describe, expect, it } from 'vitest';
import { balcony, block, bridge, floor, GRAVITY, ramp, snapshotOf, WALKER } from './levels';

const paths = navigation(WALKER);
const body = { shape: capsule({ radius: 0.4, height: 1.8 }), character: { stepHeight: 0.3 } };

/** Sends the hero to a place, and reports where it stood until its move ended. */
function send(
  to: Vec<3> | string,
  entities: EntityDefinition<3>[],
  hero: EntityDefinition<3> = body,
  more: Partial<WorldOptions<3>> = {},
) {
  const go = behavior<3>((b) =>
    b.sequence(b.select({ going: b.moveTo(to, { path: paths }), failed: b.idle() }), b.select({ arrived: b.idle() })),
  );
  const all = [...entities, { id: 'hero', position: [0, 0.9, 0] as const, speed: 4, behavior: 'go', ...hero }];
  const world = createWorld({ dimensions: 3, gravity: GRAVITY, behaviors: { go }, entities: all, ...more });
  const takeOffs: string[] = [];
  world.takeOff$.subscribe(({ entity }) => takeOffs.push(entity));
  const finish = (ticks = 900) => {
    const trail: Vec<3>[] = [];
    do {
      world.step();
      trail.push(world.snapshot.get('hero')!.position);
    } while (behaviorState(world.snapshot, 'hero') === 'going' && trail.length < ticks);
    return { trail, state: behaviorState(world.snapshot, 'hero'), takeOffs };
  };
  return { world, finish };
}

describe('a character that follows navigation', { timeout: 120_000 }, () => {
  it('is already at a point that hangs under the balcony above it', () => {
    expect(send([0, 2.5, 0], balcony).finish()).toMatchObject({
      state: 'arrived',
      trail: [
        [0, 0.9, 0],
        [0, 0.9, 0],
      ],
    });
  });

  it.each([[[0, 3.9, 0]], ['archer']] as const)(
    'takes the ramp to %j on the balcony, and succeeds only upstairs',
    (to) => {
      const archer = { ...body, id: 'archer', position: [to === 'archer' ? 0 : -1.5, 3.9, 0] } as const;
      const { trail, state, takeOffs } = send(to, [...balcony, archer]).finish();
      expect([state, takeOffs]).toEqual(['arrived', []]);
      expect(vec.distance(trail.at(-1)!, [0, 3.9, 0])).toBeLessThan(0.801);
    },
  );

  it('does not arrive under a target that has just gone upstairs', () => {
    const { world, finish } = send('archer', [...balcony, { ...body, id: 'archer', position: [-1.5, 0.9, 0] }]);
    finish(3);
    world.dispatch(cmd.teleport('archer', [-1.5, 3.9, 0]));
    const { trail, state } = finish();
    expect([state, trail.at(-1)![1]]).toEqual(['arrived', expect.closeTo(3.9)]);
  });

  it('chases a target that it can see round the corner of a bridge, without falling', () => {
    const { trail, state, takeOffs } = send('archer', [
      ...bridge,
      { ...body, id: 'archer', position: [10, 0.9, 10] },
    ]).finish();
    expect([state, takeOffs]).toEqual(['arrived', []]);
    expect(Math.min(...trail.map((at) => vec.distance(at, [10, 0.9, 0])))).toBeLessThan(1.2);
  });

  it('does not follow a runner straight over the edge of a bridge', () => {
    const { world, finish } = send('archer', [...bridge, { ...body, id: 'archer', position: [10, 0.9, 0], speed: 9 }], {
      ...body,
      speed: 9,
    });
    finish(40);
    world.dispatch(cmd.moveTo('archer', [10, 0.9, 10]));
    expect(finish()).toMatchObject({ state: 'arrived', takeOffs: [] });
  });

  it('keeps its height over the floor in a world without gravity', () => {
    const level = [floor, block([2, 0, -1], [4, 3, 2])];
    const { trail, state } = send([6, 0, 0], level, { shape: sphere(0.4) }, { gravity: undefined }).finish();
    expect(state).toBe('arrived');
    expect(vec.distance(trail.at(-1)!, [6, 0.9, 0])).toBeLessThan(1e-5);
  });

  it('walks through a oneWay ledge, and on top of it', () => {
    const ledge = block([2, 0.8, -20], [6, 1, 20], { oneWay: true });
    expect(send([8, 0.9, 0], [floor, ledge]).finish().state).toBe('arrived');
    expect(paths.find(snapshotOf([floor, ledge]), [0, 0.9, 0], [4, 1.9, 0])).toBeUndefined();
    const { trail, state } = send([4, 1.9, 0], [floor, ledge, ramp(-1, 2, 1, [3, 6])]).finish();
    expect([state, trail.at(-1)![1]]).toEqual(['arrived', expect.closeTo(1.9)]);
  });
});
