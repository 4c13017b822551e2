import { map } from 'rxjs';
import { expect, test } from 'vitest';
import { cmd, defineCommand, launch, press, useAbility } from 'rx-combat';
import { name, optional, positive, vector } from 'rx-combat/parsers';
import { arena, hero } from '../test/fight';
import { spec } from '../test/support/spec';

const blink = defineCommand('blink', { entity: name, to: vector, cost: optional(positive) });
const rules = { blink: (rule) => rule.on(blink).pipe(map(({ entity, to }) => cmd.teleport(entity, to))) };

spec('a command of the game’s own reaches its rule on the tick that it applies', (marbles) => {
  const world = arena([hero()], { rules });
  marbles(world, {
    input: ['-b--', { b: blink({ entity: 'hero', to: [9, 0] }) }],
    x:     [world.snapshot$.pipe(map((now) => now.get('hero').position[0])), '0999', { 0: 0, 9: 9 }],
  });
});

test('it is plain JSON, and its fields are checked when it is made', () => {
  expect(blink({ to: [1, 2], entity: 'hero' })).toEqual({ type: 'emit', kind: 'blink', fields: { entity: 'hero', to: [1, 2] } });
  expect(() => blink({ entity: 'hero', to: [1, 2], cost: -1 })).toThrow('blink: cost is -1 but must be a number above 0.');
  expect(() => defineCommand('hit', {})).toThrow('defineCommand: kind is "hit" but must be a name that none');
  expect(() => defineCommand('blink', { to: 3 })).toThrow('defineCommand: fields.to is 3 but must be a function');
});

test('dispatch checks it against the world, also when it is delayed or arrives as JSON, and then queues nothing', () => {
  const world = arena([hero()], { rules });
  const deep = blink({ entity: 'hero', to: [1, 2, 3] });
  for (const command of [deep, cmd.after(1, deep), JSON.parse(JSON.stringify(deep))]) {
    expect(() => world.dispatch(cmd.despawn('hero'), command)).toThrow('fields.to is [1, 2, 3] but must be an array of 2 numbers');
  }
  expect(() => world.dispatch({ type: 'emit', kind: 'blink', fields: {} })).toThrow('dispatch: command.fields.entity is missing');
  world.step();
  expect(world.snapshot.has('hero')).toBe(true);
});

test('the combat kit’s commands are such commands', () => {
  const world = arena([hero()]);
  expect(JSON.stringify(press('hero', 'a'))).toBe('{"type":"emit","kind":"combat/press","fields":{"entity":"hero","button":"a"}}');
  expect(() => world.dispatch(launch('arrow', { source: 'hero', direction: [1, 0, 0] }))).toThrow('direction is [1, 0, 0]');
  expect(() => world.dispatch(useAbility('hero', 'zap', { point: [1, 0, 0] }))).toThrow('point is [1, 0, 0]');
});
