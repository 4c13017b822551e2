import { box, createWorld, defineProjectile, launch, press, projectiles, reload, sphere } from 'rx-combat';
import type { World } from 'rx-combat';
import { createClient, createHost } from 'rx-combat/netcode';
import { expect, test } from 'vitest';
import { collect } from './fight';
import { FIGHTERS, mixedCommands, mixedFight, mixedKit } from './mixed-fight';

/** Plays 150 ticks, with `disturb` before each, and returns every event and hash. */
function play(world: World<2>, disturb: (world: World<2>) => void = () => {}): string[] {
  const log: string[] = [];
  let seed = 15_839;
  const roll = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  for (let tick = 0; tick < 150; tick++) {
    disturb(world);
    const listening = world.changes$.subscribe((event) => log.push(JSON.stringify(event)));
    world.dispatch(FIGHTERS.flatMap((id) => mixedCommands(id, roll())));
    world.step();
    listening.unsubscribe();
    log.push(world.snapshot.hash());
  }
  return log;
}

const plain = play(createWorld(mixedFight()));

test('a fight with every feature is the same in any order of entities', () => {
  for (const kind of ['land', 'hit', 'hitBlocked', 'projectileEnd', 'stat', 'pool', 'lockEnd'])
    expect(
      plain.some((line) => line.includes(`"kind":"${kind}"`)),
      kind,
    ).toBe(true);
  const options = mixedFight();
  expect(play(createWorld({ ...options, entities: [...options.entities!].reverse() }))).toEqual(plain);
});

test.each<[string, number, (world: World<2>) => void]>([
  ['a save', 2, (world) => world.restore(world.save())],
  ['a reload', 25, (world) => reload(world, mixedKit())],
  [
    'a rollback',
    3,
    (world) => {
      const { snapshot } = world;
      world.dispatch(FIGHTERS.flatMap((id) => mixedCommands(id, (world.tick * 0.013) % 0.15)));
      world.step();
      world.restore(snapshot);
    },
  ],
])('%s every %i ticks changes nothing in it', (_, period, disturb) => {
  const log = play(createWorld(mixedFight()), (world) => world.tick % period === 0 && disturb(world));
  expect(log).toEqual(plain);
});

test.each([{}, { homing: 90 }, { swarm: true }])(
  'a shot with %o passes through a oneWay ledge, restored or not',
  (kind) => {
    const arrow = defineProjectile({ name: 'arrow', shape: sphere(0.2), speed: 6, pierce: 1, damage: 1, ...kind });
    const [straight, restored] = [false, true].map((restores) => {
      const world = createWorld({
        dimensions: 2,
        entities: [
          { id: 'archer' },
          { id: 'ledge', body: 'static', shape: box([1, 1]), position: [1, 0], oneWay: true },
          { id: 'bat', shape: sphere(0.2), position: [2, 0], health: 5 },
        ],
        rules: { projectiles: projectiles([arrow]) },
      });
      world.dispatch(launch(arrow, { source: 'archer', target: 'bat' }));
      for (let tick = 0; tick < 20; tick++) {
        world.step();
        if (restores) world.restore(world.snapshot);
      }
      return world.snapshot;
    });
    expect(straight.get('bat')!.health!.current).toBe(4);
    expect(restored.hash()).toBe(straight.hash());
  },
);

test('a client is thrown by one whom it cannot see', () => {
  const options = mixedFight();
  const entities = options.entities!.filter(({ id }) => ['floor', 'ann', 'bob'].includes(id!));
  const [world, own] = [createWorld({ ...options, entities }), createWorld(mixedFight())];
  const game = { idle: 0, toCommands: () => [], visible: () => [], sendRate: 60 };
  const host = createHost(world, { ...game, send: (packet) => client.receive(packet) });
  const client = createClient(own, { ...game, local: 'ann', send: (packet) => host.receive(packet, 'ann') });
  const errors = collect(own.error$);
  const hits = collect(client.hit$);
  host.join('ann');
  for (let tick = 0; tick < 70; tick++) {
    if (tick === 30) world.dispatch(press('bob', 'throw'));
    host.step();
    client.step();
  }
  expect(errors).toEqual([]);
  expect(hits).toMatchObject([{ source: null, target: 'ann', attack: { tags: ['thrown', 'unblockable'] } }]);
});
