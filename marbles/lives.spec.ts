import { map } from 'rxjs';
import { expect, test } from 'vitest';
import { abilities, cmd, combos, defineAbility, defineClip, hitReactions, invulnerableAfterHit, sphere, useAbility, type Rule } from 'rx-combat';
import { arena, hero, slash } from '../test/fight';
import { spec } from '../test/support/spec';

const imp = { id: 'imp', position: [30, 0], shape: sphere(6), health: 100 } as const;
const shoot = (damage: number, data?: object) => cmd.hitscan({ source: 'hero', origin: [0, 0], direction: [1, 0], damage, data: data as never });
const kill = cmd.damage({ target: 'imp', amount: 999 });
const replace = [cmd.despawn('imp'), cmd.spawn(imp)];
const raise: Rule<2> = (rule) => rule.death$.pipe(map((e) => cmd.revive(e.entity)));
const gun = hero({ shape: undefined });

test('the revived are free of the last life\'s reactions, and keep the game\'s own modifiers', () => {
  const rules = { reactions: hitReactions({ knockback: 80, hitstop: 0.05, hitstun: 1 }), mercy: invulnerableAfterHit(1), raise };
  const world = arena([gun, imp], { rules });
  world.dispatch(cmd.modify('imp', 'ring', { tags: ['shiny'] }), shoot(500));
  world.step(20);
  expect(world.snapshot.get('imp')).toMatchObject({ position: [30, 0], tags: ['shiny'], alive: true });
});

spec('what a round had aimed at the last life does not land on the next', (marbles) => {
  const blow = cmd.damage({ target: 'imp', amount: 5 });
  marbles(arena([gun, imp]), {
    input:     ['akbkc', { a: [blow, ...replace], k: kill, b: [blow, cmd.revive('imp')], c: [cmd.revive('imp'), blow] }],
    rejected$: ['g-d--', { g: { reason: 'gone' }, d: { reason: 'dead' } }],
    damage$:   ['-k-kb', { k: { amount: 100 }, b: { amount: 5 } }],
  });
});

test('a pooled entity that takes the id of one just hit gets neither its damage nor its stun', () => {
  const recycle: Rule<2> = (rule) => rule.hit$.pipe(map(() => replace));
  const world = arena([gun, imp], { rules: { recycle, reactions: hitReactions({ hitstun: 1 }) } });
  world.dispatch(shoot(10));
  world.step();
  expect(world.snapshot.get('imp')).toMatchObject({ health: { current: 100 }, tags: [] });
});

spec('a cast and a combo end with the life that they were aimed at', (marbles) => {
  const hex = defineAbility({ name: 'hex', target: 'any', castTime: 1 });
  for (const end of [kill, replace]) {
    marbles(arena([gun, imp], { rules: { raise, abilities: abilities([hex]), combos: combos({ grace: 1 }) } }), {
      input:    ['u-e', { u: [useAbility('hero', hex, { target: 'imp' }), shoot(1)], e: end }],
      ability$: ['s-i', { s: { type: 'start' }, i: { type: 'interrupt', reason: 'target' } }],
      combo$:   ['h-e', { h: { type: 'hit' }, e: { type: 'end' } }],
    });
  }
});

const die = defineClip({ name: 'die', duration: 2 / 60 });
const [s, f, i] = [{ type: 'start' }, { reason: 'finished' }, { reason: 'interrupted' }];

spec('the dead play a death clip, until they are revived', (marbles) => {
  const fall: Rule<2> = (rule) => rule.death$.pipe(map((e) => cmd.play(e.entity, die)));
  marbles(arena([imp], { clips: [die], rules: { fall } }), {
    input:           ['k--pr', { k: kill, p: cmd.play('imp', die), r: cmd.revive('imp') }],
    animationEvent$: ['s-fsi', { s, f, i }],
  });
});

spec('the dead play an attack only with whileDead, and it hurts nobody', (marbles) => {
  marbles(arena([hero({ position: [60, 0] }), imp], { clips: [slash] }), {
    input:        ['kpw------', { k: kill, p: cmd.play('imp', 'slash'), w: cmd.play('imp', 'slash', { whileDead: true }) }],
    rejected$:    ['-d-------', { d: { reason: 'dead' } }],
    hitboxSpawn$: '---------',
  });
});

test.each([[0.25], [0.7], [1], [2], [50]])('a knockback goes its distance at a timeScale of %d, also one that changes', (timeScale) => {
  for (const from of [0, 2]) {
    const world = arena([gun, imp], { rules: { reactions: hitReactions({ knockback: 48, hitstop: from / 120 }) } });
    world.dispatch(shoot(1), cmd.after(from / 60, cmd.set('imp', { timeScale })));
    for (let tick = 0; tick < 40; tick++) {
      world.step();
      world.restore(world.save());
    }
    expect(world.snapshot.get('imp')!.position[0]).toBeCloseTo(78, 9);
  }
});

test('an attack\'s own knockbackTime works as the option does, and two of one tick each go their distance', () => {
  const path = (options: object, ...shots: object[]) => {
    const world = arena([gun, imp], { rules: { reactions: hitReactions(options) } });
    world.dispatch(shots.map((data) => shoot(1, data)));
    return [30, 30, 30].map((ticks) => (world.step(ticks), Math.round(world.snapshot.get('imp')!.position[0])));
  };
  expect(path({}, { knockback: 60, knockbackTime: 1 })).toEqual([60, 90, 90]);
  expect(path({ knockbackTime: 1 }, { knockback: 60 })).toEqual([60, 90, 90]);
  expect(path({}, { knockback: 20 }, { knockback: 60, knockbackTime: 1 })).toEqual([70, 110, 110]);
});
