import { map, scan } from 'rxjs';
import { expect, test } from 'vitest';
import { cmd } from 'rx-combat';
import { arena, burn, collect, hero, lava, orc } from '../test/fight';
import { spec } from '../test/support/spec';

function swing(ticks: number) {
  const world = arena([hero(), orc()]);
  const past = [world.snapshot];
  world.snapshot$.subscribe((snapshot) => past.push(snapshot));
  const hits = collect(world.hit$);
  world.dispatch(cmd.play('hero', 'slash'));
  world.step(ticks);
  return { world, past, hit: hits[0] };
}

spec('restored to after its hit, a swing does not hit again', (marbles) => {
  const { world, past } = swing(20);
  world.restore(past[5]);
  marbles(world, { hit$: '-----', hitboxDespawn$: '----x' });
});

spec('restored to before its hit, a swing hits again under the same id', (marbles) => {
  const { world, past, hit } = swing(20);
  world.restore(past[3]);
  marbles(world, { hit$: ['h----', { h: { tick: 4, hitbox: hit.hitbox } }] });
});

spec('a restore drops queued commands and tells observers', (marbles) => {
  const { world, past } = swing(5);
  const restored = collect(world.restore$);
  world.dispatch(cmd.despawn('hero'));
  world.restore(past[0]);
  expect(restored.map((s) => [s.tick, s.get('orc')?.health?.current])).toEqual([[0, 30]]);
  marbles(world, { despawn$: '--', sensorDetect$: 'd-' });
});

test('a cooldown in the snapshot survives a restore', () => {
  const world = arena([hero({ position: [0, 90] }), lava()], { rules: { burn } });
  const [past, burns] = [collect(world.snapshot$), collect(world.damage$.pipe(map((e) => e.tick)))];
  world.step(40);
  world.restore(past[19]);
  world.step(50);
  expect(burns).toEqual([2, 32, 32, 62]);
});

test('a restore resets state that a rule hides', () => {
  const counter = (rule) => rule.tick$.pipe(scan((n: number) => n + 1, 0), map((amount: number) => cmd.heal({ target: 'hero', amount })));
  const world = arena([hero()], { rules: { counter } });
  const amounts = collect(world.heal$.pipe(map((e) => e.requested)));
  world.step(2);
  world.restore(world.snapshot);
  world.step();
  expect(amounts).toEqual([1, 2, 1]);
});

test('only the end of a tick, from a like world, can be restored', () => {
  const { world, hit } = swing(5);
  expect(() => world.restore(hit.snapshot)).toThrow(/middle of tick 4/);
  expect(() => world.restore(arena([], { tickRate: 30 }).snapshot)).toThrow(/tickRate/);
  expect(world.tick).toBe(5);
});
