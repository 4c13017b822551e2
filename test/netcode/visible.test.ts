import { describe, expect, test, vi } from 'vitest';
import { applyEffect, box, cmd, createWorld, defineEvent, defineProjectile, defineState, defineTable } from 'rx-combat';
import { effects, launch, projectiles, sphere, swarm, type Snapshot } from 'rx-combat';
import { createHost, oncePerEvent, whenConfirmed } from 'rx-combat/netcode';
import { createNetwork, POOR } from '../../bench/scenes/network';
import { fight } from '../compatibility/fights';
import { collect, slash } from '../fight';
import { burn, field, game, match, RUN, wiretap, type Pad } from './online';

vi.setConfig({ testTimeout: 120_000 });

const SEED = 987_654_321;
const arrow = defineProjectile({ name: 'arrow', shape: sphere(2), speed: 300, damage: 5 });
const spark = defineProjectile({ name: 'spark', shape: sphere(2), speed: 100, damage: 1, swarm: true });

const ambush = () =>
  createWorld({
    dimensions: 2,
    seed: SEED,
    clips: [slash],
    rules: { effects: effects([burn]), projectiles: projectiles([arrow, spark]) },
    entities: [
      { id: 'wall', body: 'static', shape: box([10, 10]), position: [0, 300], health: 50 },
      { id: 'orc', position: [200, 0], shape: sphere(10), health: 100, threat: {}, faction: 'orcs' },
    ],
  });

const allBut =
  (...hidden: string[]) =>
  (snapshot: Snapshot<2>) =>
    snapshot.ids().filter((id) => !hidden.includes(id) && !id.includes('#'));

describe('with visible', () => {
  test('a hidden sniper hurts, and no packet tells of it', () => {
    const visible = (snapshot: Snapshot<2>, player: string) => (player === 'ann' ? ['orc'] : snapshot.ids());
    const { start, run, world } = match({ visible }, POOR, ambush);
    const [ann, sniper] = start('ann', 'sniper');
    const damage = collect(ann!.client.damage$.pipe(whenConfirmed()));
    const faults = collect(ann!.client.fault$);
    sniper!.input = () => ({ run: 0, secret: 'swordfish' }) as Pad;
    const origin = [-4321.125, 0] as const;
    world.dispatch(
      cmd.teleport('sniper', origin),
      cmd.set('orc', { sensors: { eyes: { shape: sphere(9000) } }, data: { foe: 'sniper', grudges: { sniper: 1 } } }),
      cmd.set('ann', { trigger: false, sensors: { ears: { shape: sphere(1) } } }),
      cmd.addThreat('orc', 'sniper', 1000),
      cmd.addThreat('orc', 'ann', 1),
      cmd.after(9, cmd.moveTo('orc', 'sniper')),
      cmd.moveTo('orc', 'sniper', { speed: 1 }),
    );
    run(1);
    world.dispatch(
      cmd.hitscan({ source: 'sniper', origin, direction: [1, 0], damage: 10 }),
      cmd.noise({ source: 'sniper', position: origin, radius: 9000 }),
    );
    run(60);
    expect(damage).toMatchObject([{ source: null, target: 'ann', amount: 10 }]);
    expect(world.snapshot.get('orc')!.target).toBe('sniper');
    const seen = ann!.client.confirmedSnapshot;
    expect(seen.ids()).toEqual(['ann', 'orc', 'wall']);
    expect(seen.get('orc')).toMatchObject({ target: null, data: { foe: null, grudges: {} } });

    world.dispatch(applyEffect('ann', burn, { source: 'sniper' }), cmd.after(0.5, cmd.despawn('sniper')));
    run(120);
    expect(damage.length).toBeGreaterThan(5);
    const secrets = new RegExp(`sniper|4321|swordfish|${SEED}`);
    expect(wiretap(ann!.down)).not.toMatch(secrets);
    expect(wiretap(sniper!.down)).toContain('4321.125');
    expect(faults).toEqual([]);
  });

  test('what happens out of view is not told, and the orc comes back as it now is', () => {
    const isAway = (tick: number) => tick >= 100 && tick <= 199;
    const { start, run, world } = match({ visible: ({ tick }) => (isAway(tick) ? [] : ['orc']) }, POOR, ambush);
    const [{ client }] = start('ann') as [ReturnType<typeof start>[0]];
    const [events, statuses] = [collect(client.changes$), collect(client.status$)];
    const views = collect(client.view$.pipe(whenConfirmed()));
    world.dispatch(cmd.after((150 - world.tick) / 60, cmd.damage({ target: 'orc', amount: 40 })));
    run(240 - world.tick, () => {
      const { confirmedSnapshot, confirmedTick } = client;
      const health = isAway(confirmedTick) ? undefined : confirmedTick < 100 ? 100 : 60;
      expect(confirmedSnapshot.get('orc')?.health!.current).toBe(health);
    });
    expect(views).toMatchObject([
      { tick: 100, entity: 'orc', visible: false },
      { tick: 200, entity: 'orc', visible: true },
    ]);
    expect([events, statuses]).toEqual([[], [{ status: 'playing' }]]);
  });

  test('a local input shows on the next tick, and own shots are seen, predicted and heard once', () => {
    const { start, run, world } = match(
      {
        visible: allBut('bob'),
        toCommands: ({ run, slash }, source, _, previous) => [
          cmd.setVelocity(source, [0, run * 60]),
          slash && !previous.slash ? [arrow, spark].map((shot) => launch(shot, { source, direction: [1, 0] })) : [],
        ],
        onJoin: (id) => cmd.spawn({ id, position: [0, id === 'bob' ? -900 : 0] }),
      },
      { delayMs: 75 },
      ambush,
    );
    const [ann, bob] = start('ann', 'bob');
    bob!.input = () => ({ run: 0, slash: true });
    run(30);
    const [heard, confirmed] = [oncePerEvent, whenConfirmed].map((how) => collect(ann!.client.hit$.pipe(how())));
    const retracted = collect(ann!.client.retracted$);
    ann!.input = () => ({ ...RUN, slash: true });
    run(1);
    expect(ann!.world.snapshot.get('ann')!.position).toEqual([0, 1]);
    const shotsIn = (snapshot: Snapshot<2>) => [snapshot.ids({ tags: ['arrow'] }).length, swarm(snapshot, spark).count];
    run(30, () => expect(shotsIn(ann!.world.snapshot)).toEqual([1, 1]));
    expect([shotsIn(world.snapshot), shotsIn(ann!.client.confirmedSnapshot)]).toEqual([
      [2, 2],
      [1, 1],
    ]);
    run(120);
    expect(heard!.map(({ attack }) => attack.damage)).toEqual([5, 1]);
    expect(confirmed!.map(({ key }) => key)).toEqual(heard!.map(({ key }) => key));
    expect(retracted).toEqual([]);
  });

  test('a character is predicted exactly, and one that rides or watches a hidden entity does not name it', () => {
    const hero = { shape: box([1, 2, 1]), character: {}, pools: { mana: { max: 9, perSecond: 1 } } };
    const makeWorld = () =>
      createWorld({
        dimensions: 3,
        seed: SEED,
        gravity: [0, -20, 0],
        entities: [
          { id: 'floor', body: 'static', shape: box([99, 1, 99]) },
          { id: 'raft', body: 'kinematic', shape: box([4, 1, 4]), position: [0, 5, 9], velocity: [1, 0, 0] },
          { id: 'rider', ...hero, position: [0, 6.5, 9] },
        ],
      });
    const { world, join, run } = createNetwork(
      makeWorld,
      {
        idle: 0,
        toCommands: (beat, id, _, previous) =>
          beat === previous ? [] : [cmd.walk(id, [beat % 3, 0, 1]), cmd.jump(id, { height: 0.3 })],
        onJoin: (id) => [cmd.spawn({ id, ...hero, position: [0, 1.5, 0] }), cmd.lockOn('rider', 'raft')],
        visible: () => ['rider'],
      },
      { delayMs: 75 },
    );
    const ann = join('ann');
    const faults = collect(ann.client.fault$);
    run(60);
    ann.input = (tick) => tick >> 5;
    const shown = new Map<number, unknown>();
    run(120, () => {
      shown.set(ann.world.tick, ann.world.snapshot.get('ann'));
      if (shown.has(world.tick)) expect(shown.get(world.tick)).toEqual(world.snapshot.get('ann'));
    });
    expect([world.snapshot.ground('rider')?.entity, ann.client.confirmedSnapshot.has('rider')]).toEqual(['raft', true]);
    expect([wiretap(ann.down).includes('raft'), faults]).toEqual([false, []]);
  });

  test('rows and timers go with their entities, and other state and events only if they are shared', () => {
    const [score, plot] = [defineState('score', 0), defineState('plot', '')];
    const [bags, ranks] = [defineTable<string>('bags'), defineTable<number>('ranks')];
    const [horn, whisper] = [defineEvent<object>('land'), defineEvent<object>('whisper')];
    const { start, run, world } = match({ visible: allBut('orc'), shared: [score, ranks, horn] }, POOR, ambush);
    const [ann] = start('ann');
    const [horns, whispers] = [horn, whisper].map((event) => collect(ann!.client.on(event).pipe(whenConfirmed())));
    world.dispatch(
      [cmd.setState(score, 3), cmd.setState(plot, 'secret'), cmd.emit(horn, {}), cmd.emit(whisper, {})],
      [cmd.setRow(bags, 'ann', 'rope'), cmd.setRow(bags, 'orc', 'secret'), cmd.setRow(bags, 'chest', 'secret')],
      [cmd.setRow(ranks, 'orc', 1), cmd.after(5, cmd.setState(plot, 'secret'))],
      [cmd.after(5, cmd.halt('ann'), { key: 'rest' }), cmd.after(5, cmd.halt('orc'), { key: 'secret' })],
    );
    run(40);
    const seen = ann!.client.confirmedSnapshot;
    expect([seen.state(score), seen.rows(bags), seen.rows(ranks)]).toEqual([3, [['ann', 'rope']], [['orc', 1]]]);
    expect([horns!.length, whispers!.length]).toEqual([1, 0]);
    expect(ann!.world.save(seen)).toContain('"rest"');
    expect(wiretap(ann!.down)).not.toContain('secret');
  });

  test('statics are always in view, as they change, come and go', () => {
    const { start, run, world } = match({ visible: () => [] }, POOR, ambush);
    const [ann] = start('ann');
    const expectSame = (frames: number) => {
      run(frames);
      for (const id of ['wall', 'gate']) expect(ann!.client.confirmedSnapshot.get(id)).toEqual(world.snapshot.get(id));
    };
    world.dispatch(cmd.damage({ target: 'wall', amount: 5 }), cmd.spawn({ id: 'gate', body: 'static' }));
    expectSame(30);
    expectSame(330);
    world.dispatch(cmd.teleport('wall', [5, 5]), cmd.despawn('gate'));
    expectSame(30);
    expect(ann!.client.status).toBe('playing');
  });

  test('after a silence, whoever has come or gone is told on view$', () => {
    const { start, run, world } = match({ visible: allBut() }, POOR, ambush);
    const [ann] = start('ann');
    const views = collect(ann!.client.view$);
    ann!.isCut = true;
    world.dispatch(cmd.despawn('orc'), cmd.spawn({ id: 'elf' }));
    run(400);
    ann!.isCut = false;
    run(60);
    expect(views.map(({ entity, visible }) => [entity, visible])).toEqual([
      ['orc', false],
      ['elf', true],
    ]);
  });

  test('a host with seed 0 warns, and a visible that returns entities is an error', () => {
    const world = createWorld({ dimensions: 2 });
    const warnings = collect(world.warning$);
    createHost(world, { ...game, visible: () => [], send() {} });
    expect(warnings).toMatchObject([{ code: 'guessableSeed' }]);
    const { start } = match({ visible: (snapshot) => snapshot.entities() as never }, POOR, field);
    expect(() => start('ann')).toThrow('visible: a part of the result is an object but must be an id. Return ids');
  });
});

describe('in a fight that uses every feature', () => {
  const play = (dimensions: 2 | 3 | 4, seed: number, parts: string[]) => {
    const { options, script, ticks } = fight(dimensions, parts, seed);
    const hidden = new Set<string>();
    const sees = (id: string, tick: number) => !hidden.has(id) && (id.charCodeAt(0) + (tick >> 4)) % 4 > 0;
    const network = createNetwork(() => createWorld(options as never), {
      idle: 0,
      toCommands: () => [],
      visible: (snapshot) => snapshot.ids().filter((id) => sees(id, snapshot.tick)),
    });
    const { world, join, run } = network;
    const history = new Map<number, Snapshot>();
    world.snapshot$.subscribe((snapshot) => history.set(snapshot.tick, snapshot));
    const watcher = join('watcher', { spectator: true });
    const [faults, statuses] = [collect(watcher.client.fault$), collect(watcher.client.status$)];
    const finish = () => {
      run(ticks, () => {
        world.dispatch(script(world.snapshot));
        const { confirmedSnapshot: seen, status } = watcher.client;
        if (status !== 'playing') return;
        const real = history.get(seen.tick)!;
        const expected = real.entities().filter(({ id, body }) => body === 'static' || sees(id, seen.tick));
        const gist = ({ id, position, velocity, health, clip, tags }: (typeof expected)[0]) =>
          JSON.stringify([id, position, velocity, health, clip?.name, clip?.time, tags]);
        expect(seen.entities().map(gist)).toEqual(expected.map(gist));
      });
      expect(statuses.map(({ status }) => status)).toEqual(['joining', 'playing']);
    };
    return { world, hidden, watcher, faults, finish };
  };
  const ALL = ['core', 'melee', 'ranged', 'raid'];

  test.each([2, 3, 4] as const)('a view is true, names nobody hidden, and can be predicted (%iD)', (dimensions) => {
    const { hidden, watcher, faults, finish } = play(dimensions, dimensions, ALL);
    hidden.add('bob').add('eve');
    finish();
    expect(wiretap(watcher.down)).not.toMatch(/\b(bob|eve)\b/);
    expect(faults).toEqual([]);
  });

  test('a view still loads when hidden entities are named after every word in it', () => {
    const first = play(2, 1, ALL);
    const mage = cmd.spawn({ id: 'mage', stats: { power: 1 }, pools: { mana: { max: 5 } } });
    first.world.dispatch(mage);
    first.finish();
    const { world, hidden, faults, finish } = play(2, 1, ALL);
    const words = new Set(wiretap(first.watcher.down).match(/(?<=")[a-z]\w*(?=")/gi));
    for (const id of words) if (id.length > 3 || id === 'max') if (!world.snapshot.has(id)) hidden.add(id);
    hidden.delete('mage');
    world.dispatch(
      mage,
      [...hidden].map((id, i) => cmd.spawn({ id, position: [1e4 + i, 1e4] })),
    );
    finish();
    expect(faults.filter(({ kind }) => kind !== 'tick')).toEqual([]);
  });
});
