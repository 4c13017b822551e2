import { map, merge, of } from 'rxjs';
import { expect, test } from 'vitest';
import { animationEvents, cmd, collisionEnds, collisions, sensorDetections, sensorLosses, sensorStays, sphere, triggerEnters, triggerExits, triggerStays } from 'rx-combat';
import { arena, ball, collect, crate, hero, orc, zone } from '../test/fight';
import { spec } from '../test/support/spec';

spec('tick$ comes once a tick, after the move, with the changes but no stays', (marbles) => {
  const world = arena([ball({ position: [30, 0], velocity: [300, 0] }), zone()], { tickRate: 50 });
  marbles(world, {
    tick$: ['ab', {
      a: { kind: 'tick', tick: 1, dt: 0.02, events: [{ kind: 'triggerEnter' }] },
      b: { tick: 2, events: [], snapshot: (s) => s.get('ball').position[0] === 42 },
    }],
  });
});

test('a tick runs in the order of the design', () => {
  const world = arena([hero(), orc({ health: 10, sensors: {} })]);
  world.dispatch(cmd.play('hero', 'slash'));
  world.step(3);
  const kinds = collect(
    merge(
      merge(world.events$, world.tick$, world.think$, world.act$).pipe(map(({ kind }) => kind)),
      world.input$.pipe(map(() => 'input')),
      world.snapshot$.pipe(map(() => 'snapshot')),
    ),
  );
  world.dispatch(cmd.spawn({}));
  world.step();
  expect(kinds.join(' ')).toBe('spawn tick animationEvent animationEvent hitboxSpawn hit damage death think act input snapshot');
});

spec('think$ and act$ come once for the whole world', (marbles) => {
  marbles(arena([hero(), orc(), orc({ id: 'imp', position: [90, 0] })]), {
    think$: ['ab', { a: { kind: 'think', dt: 1 / 60, review: ['imp', 'orc'] }, b: { review: [] } }],
    act$:   ['aa', { a: { kind: 'act', dt: 1 / 60, snapshot: (s) => s.get('orc').target === 'hero' } }],
  });
});

spec('input$ has what was dispatched, with an edit as patches', (marbles) => {
  marbles(arena([hero({ data: { gold: 1 } })]), {
    input:  ['e-', { e: cmd.edit('hero', (data: { gold: number }) => data.gold++) }],
    input$: ['ab', {
      a: { tick: 1, commands: [{ type: 'patch', id: 'hero', patches: [{ op: 'replace', path: ['gold'], value: 2 }] }] },
      b: { tick: 2, commands: [] },
    }],
  });
});

spec('operators over tick$ give the trigger and sensor streams', (marbles) => {
  const world = arena([ball({ velocity: [1200, 0] }), zone({ sensors: { near: { shape: sphere(10) } } })]);
  const { tick$ } = world;
  const of = (kind: string) => ({ x: { kind, entity: 'ball' } });
  marbles(world, {
    enters: [tick$.pipe(triggerEnters()),    '-x--', of('triggerEnter')],
    stays:  [tick$.pipe(triggerStays()),     '--x-', of('triggerStay')],
    exits:  [tick$.pipe(triggerExits()),     '---x', of('triggerExit')],
    seen:   [tick$.pipe(sensorDetections()), '-x--', of('sensorDetect')],
    held:   [tick$.pipe(sensorStays()),      '--x-', of('sensorStay')],
    lost:   [tick$.pipe(sensorLosses()),     '---x', of('sensorLose')],
  });
});

spec('operators over tick$ leave out what commands cause', (marbles) => {
  const world = arena([ball({ velocity: [1200, 0] }), crate()]);
  marbles(world, {
    input:  ['p-b-', { p: cmd.play('ball', 'slash'), b: cmd.setVelocity('ball', [-60, 0]) }],
    begins: [world.tick$.pipe(collisions()),      '-c--', { c: { kind: 'collision' } }],
    ends:   [world.tick$.pipe(collisionEnds()),   '--e-', { e: { kind: 'collisionEnd' } }],
    cues:   [world.tick$.pipe(animationEvents()), '---(om)', { o: { type: 'hitboxEnable' }, m: { type: 'marker' } }],
  });
});

test('operators over tick$ also read a tick that was copied or made up', () => {
  const world = arena([ball({ position: [50, 0] }), zone()]);
  const ticks = collect(world.tick$);
  world.step();
  expect(collect(of({ ...ticks[0] }).pipe(triggerEnters()))).toMatchObject([{ entity: 'ball' }]);
  expect(collect(of({ ...ticks[0] }).pipe(triggerExits()))).toEqual([]);
});
