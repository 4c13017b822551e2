import { map } from 'rxjs';
import { expect, test } from 'vitest';
import { block, cmd, defineClip, defineEvent, sphere, type Commands, type EventBase } from 'rx-combat';
import { explain } from 'rx-combat/debug';
import { arena, ball, burn, collect, crate, hero, lava, orc, zone } from '../fight';

/** The explanations of one kind of event, after these commands. */
function explained(world: ReturnType<typeof arena>, kind: string, commands: Commands<2, never>, ticks = 20): string[] {
  const events = collect<EventBase>(world.events$);
  world.dispatch(commands);
  world.step(ticks);
  return events.filter((event) => event.kind === kind).map(explain);
}

test('a death is traced through its damage and its hit to the clip, each with its rule', () => {
  expect(explained(arena([hero(), orc({ health: 10 })]), 'death', cmd.play('hero', 'slash'))[0]!.split('\n')).toEqual([
    'death on tick 4: orc was killed by hero',
    '  from damage: orc took 10 physical from hero, leaving 0/10 [rule damage]',
    '  from hit: hero hit orc for 10 [rule hitboxes]',
    '  from animationEvent: clip slash of hero opened hitbox blade',
  ]);
});

test('a hit that lands late in a swing still names its clip, or else its hitbox', () => {
  const late = () => arena([hero(), orc({ position: [105, 0], velocity: [-300, 0] })]);
  expect(explained(late(), 'hit', cmd.play('hero', 'slash'))).toEqual([
    'hit on tick 6: hero hit orc for 10\n  from clip: clip slash of hero had hitbox blade open',
  ]);
  expect(explained(late(), 'hit', cmd.spawnHitbox({ owner: 'hero', name: 'aura', shape: sphere(66) }))).toEqual([
    'hit on tick 6: hero hit orc for 0\n  from hitbox: hitbox aura of hero was open',
  ]);
});

test("a game's rules and events are links like any other", () => {
  const looted = defineEvent<{ gold: number; items: object[] }>('looted');
  const world = arena([hero({ position: [0, 90], health: 5 }), lava()], {
    rules: {
      burn,
      loot: (rule) => rule.death$.pipe(map(() => cmd.emit(looted, { gold: 0.1 + 0.2, items: [{ cursed: true }] }))),
    },
  });
  expect(explained(world, 'looted', [])[0]!.split('\n')).toEqual([
    'looted on tick 2: gold: 0.3, items: [{ cursed: true }] [rule loot]',
    '  from death: hero died',
    '  from damage: hero took 5 fire, leaving 0/5 [rule burn]',
    '  from triggerStay: hero stayed in lava',
  ]);
  expect(explained(arena([]), 'bell', cmd.emit(defineEvent('bell'), {}))).toEqual(['bell on tick 1: no fields']);
});

test('a rule that answers a phase of the tick says which', () => {
  expect(explained(arena([hero(), orc()]), 'aggro', [])).toEqual([
    'aggro on tick 1: orc now targets hero (acquired) [rule targets]\n  from think: it was time to choose targets',
  ]);
});

test('an odd name is quoted, so that it cannot pass for another line', () => {
  expect(explained(arena([]), 'spawn', cmd.spawn({ id: 'a\n  from b' }))).toEqual([
    'spawn on tick 1: "a\\n  from b" spawned',
  ]);
});

test('every kind of event has a sentence', () => {
  const spin = defineClip({ name: 'spin', duration: 0.05, loop: true });
  const head = { shape: sphere(12), multiplier: 2 };
  const world = arena(
    [
      hero({ speed: 600, hearing: true }),
      orc({ hurtboxes: { head } }),
      ball({ position: [0, 200] }),
      crate({ position: [12, 200] }),
      zone({ position: [0, 200] }),
    ],
    {
      resolve: {
        hit: { parry: (hit) => (hit.hitbox === null ? block('parried') : hit) },
        damage: { ward: (damage) => (damage.damageType === 'fire' ? block('warded') : damage) },
      },
    },
  );
  world.registerClip(spin);
  const events = collect<EventBase>(world.events$);
  const script: Commands<2, never>[] = [
    [cmd.play('hero', 'slash'), cmd.play('ball', 'spin'), cmd.noise({ position: [0, 0], radius: 5, source: 'orc' })],
    [
      cmd.hitscan({ source: 'hero', origin: [0, 0], direction: [1, 0] }),
      cmd.damage({ target: 'orc', amount: 3, damageType: 'fire' }),
    ],
    [
      cmd.heal({ target: 'orc', amount: 5 }),
      cmd.despawn('ball'),
      cmd.face('ghost', [0, 1]),
      cmd.moveTo('hero', [0, 5]),
    ],
    [cmd.damage({ target: 'hero', amount: 100 })],
    [cmd.revive('hero')],
  ];
  for (const commands of script) {
    world.dispatch(commands);
    world.step(5);
  }
  expect(
    events.map((event) =>
      explain(event)
        .split('\n')[0]!
        .replace(/ on tick \d+/, ''),
    ),
  ).toEqual(
    expect.arrayContaining([
      'noise: hero heard a noise from orc',
      'collision: ball touched crate',
      'collisionEnd: ball stopped touching crate (despawned)',
      'triggerEnter: ball entered zone',
      'triggerExit: ball is out of zone (despawned)',
      'sensorDetect: sensor eyes of orc detected hero',
      'sensorStay: sensor eyes of orc still senses hero',
      'sensorLose: sensor eyes of orc lost hero (died)',
      'animationEvent: clip slash of hero started',
      'animationEvent: clip slash of hero reached marker whoosh',
      'animationEvent: clip slash of hero closed hitbox blade',
      'animationEvent: clip spin of ball looped',
      'animationEvent: clip slash of hero ended (died)',
      'hitboxSpawn: hitbox blade of hero appeared [rule hitboxes]',
      'hitboxDespawn: hitbox blade of hero went (disabled) [rule hitboxes]',
      'hit: hero hit orc on the head for 20 [rule hitboxes]',
      'hitBlocked: hero shot orc on the head for 0, but it was blocked (parried)',
      'damageBlocked: orc was spared 3 (warded)',
      'heal: orc regained 5, making 15/30',
      'moveEnd: hero stopped moving (arrived)',
      'rejected: face { id: ghost, direction: [0, 1] } could not apply (gone)',
      'despawn: ball despawned',
      'revive: hero was revived',
      'aggro: orc now targets nobody (died) [rule targets]',
    ]),
  );
});

test('whatever a rule throws can be explained', () => {
  const loop: Record<string, unknown> = {};
  loop.self = loop;
  const thrown = [new RangeError('no\nmana'), loop, 'oops'];
  const fail = (): never => {
    throw thrown.shift();
  };
  const world = arena([], { rules: { broken: (rule) => rule.tick$.pipe(map(fail)) } });
  world.error$.subscribe();
  expect(explained(world, 'error', [], 3)).toEqual([
    'error on tick 1: broken threw RangeError: no mana',
    'error on tick 2: broken threw [object Object]',
    'error on tick 3: broken threw oops',
  ]);
});

test('an event that has been through JSON still reads, and what is no event is refused', () => {
  const world = arena([hero(), orc()]);
  const hits = collect(world.hit$);
  explained(world, 'hit', cmd.play('hero', 'slash'));
  expect(explain(JSON.parse(JSON.stringify(hits[0])))).toBe('hit on tick 4: hero hit orc for 10');
  expect(() => explain(undefined as never)).toThrow(
    "explain: event is missing but must be an event from one of a world's streams",
  );
});
