import { expect, test } from 'vitest';
import {
  cmd,
  cone,
  createWorld,
  cylinder,
  defineClip,
  defineEvent,
  defineState,
  eightWay,
  plane,
  sphere,
} from 'rx-combat';
import { arena, hero, slash } from '../fight';

const cycle: Record<string, unknown> = {};
cycle.self = cycle;
const nested = Array.from({ length: 17 }).reduce(
  (inner) => ({ type: 'after', seconds: 1, command: inner }),
  cmd.stop('a'),
);
const blade = slash.hitboxes![0];
const tube = cylinder({ radius: 1, height: 1 });
const send = (command) => () => arena([hero()]).dispatch(command);

// prettier-ignore
test.each<[() => unknown, string]>([
  [() => createWorld(undefined), 'createWorld: the argument is missing but must be an object with fields among "dimensions"'],
  [() => createWorld({ dimensions: 5 }), 'createWorld: dimensions is 5 but must be one of 2, 3, 4.'],
  [() => arena([], { tickRate: 0 }), 'tickRate is 0 but must be a number of ticks a second, from 1 to 10,000.'],
  [() => arena([], { rules: { a: true } }), 'rules.a is true but must be a function from a rule to its commands, or false.'],
  [() => arena([], { behaviors: { a: () => {} } }), 'behaviors.a is a function but must be made by behavior().'],
  [() => arena([], { clips: [slash, slash] }), 'clips[1].name is "slash", as it already is at [0]. Rename one.'],
  [() => arena([hero(), hero()]), 'createWorld: entities[1].id is "hero", as it already is at [0]. Rename one.'],
  [() => arena([{ helth: 3 }]), 'entities[0].helth is 3 but is not a known field. Use one of "id", "position"'],
  [() => arena([{ position: [0, NaN] }]), 'entities[0].position[1] is NaN but must be a finite number.'],
  [() => arena([{ position: [0, 0, 0] }]), 'entities[0].position is [0, 0, 0] but must be'],
  [() => arena([{ position: [0, 1e16] }]), 'must be no larger than 1e15.'],
  [() => arena([{ tags: 'boss' }]), 'entities[0].tags is "boss" but must be an array. Write ["boss"].'],
  [() => arena([{ trigger: 1n }]), 'entities[0].trigger is 1n but must be true or false.'],
  [() => arena([{ sensors: [[[1]], 2, 3, 4, 5, 6, 7] }]), 'sensors is [[[…]], 2, 3, 4, 5, 6, …] but must be a plain object.'],
  [() => arena([{ health: { current: 9, max: 5 } }]), 'health.current is 9 but must be no more than max, 5.'],
  [() => arena([{ behavior: 'guard' }]), 'behavior is "guard" but must be the name of one of the world\'s behaviors. It has none.'],
  [() => arena([{ data: { born: new Date(0) } }]), 'entities[0].data.born is a Date object but must be plain JSON'],
  [() => arena([{ data: cycle }]), 'nests deeper than 64 levels. Remove the cycle, or flatten it.'],
  [() => arena([{ body: 'static', velocity: [1, 0] }]), "must be zero for a static body. Use body: 'kinematic'."],
  [() => arena([{ shape: cone({ range: 1, fovDegrees: 9 }) }]), 'shape is a cone, which cannot be solid. Add trigger: true'],
  [() => arena([{ shape: plane({ normal: [0, 1], distance: 0 }), body: 'dynamic' }]), 'nothing can push a plane'],
  [() => sphere(0), 'radius is 0 but must be a number above 0.'],
  [() => defineClip({ ...slash, duration: 0.1 }), "hitboxes[0].to is 0.15 but must be no later than the clip's duration, 0.1. Times are in seconds."],
  [() => defineClip({ ...slash, markers: [{ name: 'a', at: 5 }] }), 'markers[0].at is 5'],
  [() => defineClip({ ...slash, hitboxes: [{ ...blade, to: 0.05 }] }), 'to is 0.05 but must be later than from, 0.05.'],
  [() => defineClip({ ...slash, hitboxes: [{ ...blade, offsets: eightWay(1) }] }), 'is given together with offset or turn'],
  [() => createWorld({ dimensions: 3, entities: [{ hurtboxes: { a: { shape: sphere(1), offsets: Object.fromEntries(Object.keys(eightWay(1)).map((way) => [way, [0, 0, 0]])) } } }] }), 'offsets is a table for 2D, but this is 3D. Use offset.'],
  [() => createWorld({ dimensions: 3, clips: [slash] }), 'clips[0].hitboxes[0].offset is [24, 0]'],
  [() => arena([]).registerClip({ name: 'a' }), 'registerClip: clip.duration is missing'],
  [() => defineEvent('damage'), 'kind is "damage" but must be a name that none of the world\'s own events has.'],
  [() => defineState('a', undefined), 'defineState: initial is missing'],
  [() => cmd.damage({ target: 'a', amount: -5 }), 'cmd.damage: amount is -5 but must be 0 or more. To restore health, use cmd.heal with amount: 5.'],
  [() => cmd.damage('a'), 'cmd.damage: options is "a" but must be an object.'],
  [() => cmd.set('a', { health: { current: 0, max: 5 } }), 'To kill, use cmd.damage.'],
  [() => cmd.emit(defineEvent('a'), { tick: 1 }), 'fields.tick is a field that the world gives to events. Rename it.'],
  [() => cmd.after(1, cmd.edit('a', () => {})), 'command is a cmd.edit, which is not JSON and cannot wait. Use cmd.set.'],
  [() => cmd.after(1, nested), 'nests over 16 deep'],
  [() => cmd.cancel('x'.repeat(99).split('')), 'key is ["x", "x", "x", "x", "x", "x", …]'],
  [send('x'.repeat(99)), `dispatch: command is "${'x'.repeat(60)}…" but must be a command, such as`],
  [send({ type: 'explode' }), 'dispatch: command.type is "explode" but must be one of "spawn"'],
  [send(cmd.play('hero', 'slsh')), 'command.clip is "slsh" but must be the name of one of the world\'s clips. It has "slash".'],
  [send(cmd.after(1, cmd.play('hero', 'slsh'))), 'clip is "slsh"'],
  [send(cmd.spawn({ behavior: 'guard' })), 'behavior is "guard"'],
  [send(cmd.teleport('hero', [0, 0, 0])), 'dispatch: command.position is [0, 0, 0]'],
  [send(cmd.spawn({ shape: tube, trigger: true })), 'cylinder'],
  [() => arena([]).step(1.5), 'step: ticks is 1.5 but must be a whole number, 0 or more.'],
  [() => arena([]).advance(NaN), 'advance: elapsedSeconds is NaN'],
  [() => arena([]).entity(7), 'entity: id is 7'],
  [() => arena([]).on(undefined), 'on: event.kind is missing'],
])('bad input %# is named with its value and its fix', (run, message) => {
  expect(run).toThrow(message);
});

test('a number out of range is a RangeError, and anything else a TypeError', () => {
  expect(() => sphere(-1)).toThrow(RangeError);
  expect(() => sphere('1')).toThrow(TypeError);
});

test('a dispatch with one bad command queues none', () => {
  const world = arena([hero()]);
  expect(() => world.dispatch(cmd.despawn('hero'), cmd.play('hero', 'slsh'))).toThrow('slsh');
  world.step();
  expect(world.snapshot.has('hero')).toBe(true);
});

test('a key called __proto__ is data', () => {
  const data = arena([{ id: 'a', data: JSON.parse('{"__proto__":{"admin":true}}') }]).snapshot.get('a')!.data;
  expect([JSON.stringify(data), data.admin]).toEqual(['{"__proto__":{"admin":true}}', undefined]);
});
