import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld, throwEvent, type EntityDefinition, type Vec, type World } from 'rx-combat';
import { control, options, type Pad } from '../../examples/fighter/game';
import { padAt, scene } from '../../examples/fighter/scene';
import { playScript } from '../../examples/scene';
import { collect } from '../fight';

const PLAYERS = ['red', 'blue'] as const;
type Player = (typeof PLAYERS)[number];

test('the bout shows a juggle, fireballs, the corner, a low, throws and an overhead', () => {
  const world = createWorld({ ...scene.options, strict: true });
  const told: string[] = [];
  const clipOf = (id: string | null) => world.snapshot.get(id)?.clip?.name;
  world.hit$.subscribe(({ tick, source }) => told.push(`${tick} ${source} ${clipOf(source)}`));
  world.hitBlocked$.subscribe(({ tick, reason }) => told.push(`${tick} ${reason}`));
  world.hitboxClash$.subscribe(({ tick }) => told.push(`${tick} clash`));
  world.on(throwEvent).subscribe(({ tick, type }) => type === 'break' && told.push(`${tick} break`));
  const [combos, rejected] = [collect(world.combo$), collect(world.rejected$)];
  const places = () => PLAYERS.map((id) => Math.round(world.snapshot.get(id)!.position[0]));

  playScript(scene, world, 390);
  expect(places()).toEqual([240, 280]);
  playScript(scene, world, 420);
  expect(places()).toEqual([226, 280]);
  playScript(scene, world);
  expect(told).toEqual([
    ...['34 red jab', '47 red cross', '62 red uppercut', '108 red uppercut'],
    ...['238 clash', '313 guard', '394 guard', '434 red sweep'],
    ...['483 grabbed', '487 break', '529 grabbed', '538 blue toss', '628 blue dive'],
  ]);
  expect(combos.find(({ type }) => type === 'end')).toMatchObject({ entity: 'red', count: 4 });
  expect(rejected).toEqual([]);
});

interface Staging {
  /** −1 mirrors the ring and the pads. */
  readonly side?: number;
  readonly reversed?: boolean;
  /** Each fighter takes the other's id, and so its place in every order. */
  readonly renamed?: boolean;
  readonly afterTick?: (world: World<2>) => void;
}

/** Everything about both fighters on each tick, translated back into the terms of the plain ring. */
function bout(padOf: (player: Player, tick: number) => Pad, ticks: number, staging: Staging = {}) {
  const { side = 1, reversed, renamed, afterTick } = staging;
  const flip = ([x, y]: Vec<2>): Vec<2> => [x * side + 0, y];
  const idOf = (id = '') => (renamed && { red: 'blue', blue: 'red' }[id]) || id;
  const order = <T>(list: readonly T[]) => (reversed ? [...list].reverse() : list);
  const restage = (entity: EntityDefinition<2>): EntityDefinition<2> => ({
    ...entity,
    id: idOf(entity.id),
    position: entity.position && flip(entity.position),
    facing: entity.facing && flip(entity.facing),
  });
  const world = createWorld({ ...options, entities: order(options.entities!.map(restage)) });
  return Array.from({ length: ticks }, (_, tick) => {
    for (const player of order(PLAYERS)) {
      const pad = padOf(player, tick + 1);
      world.dispatch(control(idOf(player), { ...pad, stick: pad.stick && flip(pad.stick) }));
    }
    world.step();
    afterTick?.(world);
    return PLAYERS.map((player) => {
      const { position, health, tags, clip } = world.snapshot.get(idOf(player))!;
      return JSON.stringify([flip(position), health, tags, clip?.name, clip?.time]);
    }).join();
  });
}

test.each<[string, Staging]>([
  ['mirroring the ring', { side: -1 }],
  ['listing the entities backwards', { reversed: true }],
  ['swapping the fighters’ ids', { renamed: true }],
  ['restoring on every tick', { afterTick: (world) => world.restore(world.snapshot) }],
  ['loading a save on every third tick', { afterTick: (world) => world.tick % 3 === 0 && world.restore(world.save()) }],
])('%s changes the bout by not one bit', (_, staging) => {
  expect(bout(padAt, scene.ticks, staging)).toEqual(bout(padAt, scene.ticks));
});

test('any mashing of the buttons has its mirror image', () => {
  const pad = (forward: number) =>
    fc.record<Pad>({
      stick: fc.tuple(fc.constantFrom(forward, forward, forward, 0, -forward), fc.constantFrom(0, 0, 0, 1)),
      button: fc.constantFrom(undefined, undefined, 'punch', 'punch', 'heavy', 'throw', 'jump'),
    });
  const pads = (forward: number) => fc.array(pad(forward), { minLength: 50, maxLength: 50 });
  // Two who push each other may differ in the last bit.
  const rounded = (lines: string[]) =>
    lines.map((line) => line.replace(/-?\d+(\.\d+)?(e-\d+)?/g, (number) => String(Math.round(Number(number) * 1e6))));
  let hurt = 0;
  const property = fc.property(fc.record({ red: pads(1), blue: pads(-1) }), (held) => {
    const padOf = (player: Player, tick: number): Pad =>
      tick <= 25 ? { stick: [player === 'red' ? 1 : -1, 0] } : held[player][Math.floor(tick / 6)]!;
    const plain = bout(padOf, 290);
    hurt += Number(!plain.at(-1)!.includes('"current":150'));
    expect(rounded(bout(padOf, 290, { side: -1, reversed: true, renamed: true }))).toEqual(rounded(plain));
  });
  fc.assert(property, { seed: 4, numRuns: 10, endOnFailure: true });
  expect(hurt).toBeGreaterThan(3);
}, 120_000);

test('two players share one keyboard', () => {
  const world = createWorld(scene.options);
  const keys = { held: new Set(['KeyD', 'ArrowDown']), pressed: new Set(['KeyK']) };
  world.step();
  world.dispatch(scene.keyboard!.play(world.snapshot, keys));
  world.step();
  expect(world.snapshot.get('red')?.position[0]).toBe(-87);
  expect(world.snapshot.get('blue')).toMatchObject({ clip: { name: 'sweep' }, tags: ['crouching'] });
});

test('its logic is about 100 lines, with no casts and no mutable variables', () => {
  const source = readFileSync(new URL('../../examples/fighter/game.ts', import.meta.url), 'utf8');
  const code = source.split('\n').filter((line) => !/^\s*(\/\/|\/?\*|$)/.test(line));
  expect(code.length).toBeLessThanOrEqual(100);
  expect(code.join('\n')).not.toMatch(/\b(as|let|var|any)\b/);
});
