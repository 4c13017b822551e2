import { EMPTY, map } from 'rxjs';
import { describe, expect, test, vi } from 'vitest';
import {
  applyEffect,
  cmd,
  createWorld,
  defineClip,
  defineEvent,
  sphere,
  useAbility,
  type RuleContext,
} from 'rx-combat';
import { createClient, createHistory, createHost, oncePerEvent, record, replay } from 'rx-combat/netcode';
import { whenConfirmed, type Client } from 'rx-combat/netcode';
import { bytesOf, createNetwork, POOR } from '../../bench/scenes/network';
import { collect, slash } from '../fight';
import { bolt, burn, field, game, IDLE, match, restless, RUN, toCommands, type Pad } from './online';

vi.setConfig({ testTimeout: 120_000 });

const statusesOf = ({ client }: { client: Pick<Client, 'status$'> }) => {
  const all: string[] = [];
  client.status$.subscribe(({ status }) => all.push(status));
  return all;
};

describe('a hosted match', () => {
  test.each([1, 2, 3])('every client confirms what the host decided, events included (seed %i)', (seed) => {
    const { start, runChecked, world, faults } = match({}, { ...POOR, jitterMs: 60, repeats: 0.1, seed });
    const members = start('ann', 'bob', 'cy');
    const { client } = members[0]!;
    const from = client.tick + 1;
    const real = collect(world.damage$);
    const [heard, confirmed] = [oncePerEvent, whenConfirmed].map((how) => collect(client.damage$.pipe(how())));
    const retracted = collect(client.retracted$);
    members.forEach((member, i) => (member.input = restless(i)));
    runChecked(400);

    const during = <E extends { tick: number }>(events: E[]) =>
      events.filter(({ tick }) => tick >= from && tick <= client.confirmedTick);
    expect(during(real).length).toBeGreaterThan(10);
    expect(during(confirmed!)).toMatchObject(during(real));
    const settled = [...confirmed!, ...retracted.filter(({ kind }) => kind === 'damage')];
    const keysOf = (events: { tick: number; key: string }[]) => during(events).map(({ key }) => key);
    expect(keysOf(settled).sort()).toEqual(keysOf(heard!).sort());
    expect(faults).toEqual([]);
  });

  test('a local input shows on the next tick, and the host runs it on that tick', () => {
    const { start, run, history } = match({}, { delayMs: 75 });
    const [ann] = start('ann');
    ann!.input = () => RUN;
    const { tick } = ann!.client;
    run(1);
    expect([ann!.client.tick, ann!.world.snapshot.get('ann')!.position]).toEqual([tick + 1, [1, 0]]);
    run(30);
    expect([tick, tick + 1].map((at) => history.get(at)!.get('ann')!.position[0])).toEqual([0, 1]);
  });

  test('one who joins amid a burn and a cast hears nothing from before, and is spawned once', () => {
    const onJoin = vi.fn(game.onJoin);
    const { start, run, runChecked, join, world } = match({ onJoin });
    start('ann')[0]!.input = restless(0);
    run(560 - world.tick);
    world.dispatch(applyEffect('post0', burn, { source: 'ann' }), useAbility('post0', bolt, { target: 'post1' }));
    run(39);
    const { client } = join('cy');
    const [states, events] = [collect(client.restore$), collect(client.changes$)];
    const hurt = collect(client.damage$.pipe(whenConfirmed()));
    runChecked(200);
    expect(onJoin.mock.calls.map(([player]) => player)).toEqual(['ann', 'cy']);
    expect(Math.min(...events.map(({ tick }) => tick))).toBeGreaterThan(states[0]!.tick);
    expect(hurt.map(({ amount }) => amount)).toEqual(expect.arrayContaining([1, 7]));
  });

  test.each([1, 2])('a state of 1,000 entities gets through heavy loss and reordering (seed %i)', (seed) => {
    const { join, runUntil, run, agrees } = match({}, { ...POOR, jitterMs: 70, loss: 0.3, seed }, () => field(1000));
    const ann = join('ann');
    expect(runUntil(() => ann.client.status === 'playing')).toBeLessThan(300);
    run(30);
    expect(agrees(ann)).toBe(true);
    expect(Math.max(...ann.down.map(({ length }) => length))).toBeLessThanOrEqual(1200);
  });

  test('a silent player runs on for a quarter of a second, and nobody waits', () => {
    const { start, run, world, history } = match({ sendRate: 60 }, { delayMs: 75 });
    const [ann, bob] = start('ann', 'bob');
    ann!.input = () => RUN;
    run(100 - ann!.client.tick);
    ann!.isCut = true;
    const bobWasAt = bob!.client.tick;
    run(100);
    const x = (tick: number) => history.get(tick)!.get('ann')!.position[0];
    expect([x(115), x(116), x(world.tick)]).toEqual(Array(3).fill(x(100) + 15));
    expect(bob!.client.tick).toBe(bobWasAt + 100);
  });

  test('joining again is a reconnect, after which the old client counts for nothing', () => {
    const onJoin = vi.fn(game.onJoin);
    const { start, run, runChecked, runUntil, join, host, world } = match({ onJoin });
    const [old] = start('ann');
    old!.isCut = true;
    old!.input = () => ({ run: -1 });
    run(1200);
    expect(old!.client.status).toBe('lost');
    const ann = join('ann');
    ann.input = () => RUN;
    runUntil(() => ann.client.status === 'playing');
    expect(runUntil(() => world.snapshot.get('ann')!.velocity[0] > 0)).toBeLessThan(60);
    const statuses = statusesOf(ann);
    for (const packet of old!.up.filter((_, i) => i < 20 || i % 5 === 0)) host.receive(packet, 'ann');
    const x = world.snapshot.get('ann')!.position[0];
    runChecked(100);
    expect([world.snapshot.get('ann')!.position[0], statuses]).toEqual([x + 100, ['playing']]);
    expect(onJoin).toHaveBeenCalledOnce();
  });

  test.each(['the same client joins again', 'a fresh client comes unannounced', 'the link comes back'])(
    'play goes on when %s',
    (how) => {
      const { start, run, runChecked, host, world, connect } = match();
      let [ann] = start('ann');
      if (how.includes('same')) host.join('ann');
      else if (how.includes('fresh')) ann = connect('ann');
      else {
        ann!.isCut = true;
        run(500);
        ann!.isCut = false;
      }
      ann!.input = () => RUN;
      runChecked(150);
      expect([ann!.client.status, world.snapshot.get('ann')!.velocity]).toEqual(['playing', [60, 0]]);
    },
  );

  test('an input that makes toCommands throw counts as idle everywhere', () => {
    const { start, runChecked, world, host, faults } = match();
    const [ann] = start('ann', 'bob');
    host.fault$.subscribe(() => world.dispatch(cmd.damage({ target: 'ann', amount: 1 })));
    ann!.input = () => RUN;
    runChecked(30);
    ann!.input = () => ({ run: 'fast' }) as never;
    runChecked(60);
    expect(world.snapshot.get('ann')!.velocity).toEqual([0, 0]);
    expect(faults[0]).toMatchObject({
      kind: 'input',
      player: 'ann',
      error: { message: expect.stringContaining('velocity') },
    });
  });

  test('an input that makes a rule throw stops neither the host nor another client', () => {
    const fail = defineEvent<object>('fail');
    const rules = { picky: (rule: RuleContext<2>) => rule.on(fail).pipe(map(() => cmd.despawn(''))) };
    const { start, runChecked, faults } = match(
      { toCommands: ({ run }) => (run ? cmd.emit(fail, {}) : []) },
      POOR,
      () => createWorld({ dimensions: 2, rules }),
    );
    const [ann, bob] = start('ann', 'bob');
    const [own, others] = [ann!, bob!].map(({ client }) => collect(client.fault$));
    ann!.input = () => RUN;
    runChecked(60);
    for (const all of [faults, own!, others!]) expect(all[0]).toMatchObject({ kind: 'tick' });
    expect(bob!.client.status).toBe('playing');
  });

  test('clocks that run 1% fast or slow keep their lead for ten minutes, and no input is late', () => {
    const pressed = new Map<string, unknown>();
    let [widest, late] = [0, 0];
    const judge = (input: unknown, player: string, { tick }: { tick: number }) => {
      if (pressed.has(player + tick) && pressed.get(player + tick) !== input) late++;
      return [];
    };
    const beats = { idle: 0, toCommands: () => [], toHostCommands: judge, hashEveryTicks: 600 };
    const { join, run } = createNetwork(() => createWorld({ dimensions: 2 }), beats, { delayMs: 75 });
    const members = ['ann', 'fast', 'slow'].map((name) => join(name));
    run(60);
    const statuses = members.map(statusesOf);
    members.forEach((member, i) => {
      member.pace = [1, 1.01, 0.99][i]!;
      // A client that catches up by a tick presses the new input one tick later than it expected to.
      member.input = (tick) => {
        const input = Math.floor(tick / 97);
        if (tick % 97 === 1) pressed.set(member.name + (tick - 1), input);
        return input;
      };
    });
    run(36_000, () => {
      for (const { client } of members) widest = Math.max(widest, Math.abs(client.tick - members[0]!.client.tick));
    });
    expect(pressed.size).toBeGreaterThan(1000);
    expect(widest).toBeLessThanOrEqual(3);
    expect([late, statuses]).toEqual([0, [['playing'], ['playing'], ['playing']]]);
  });

  test.each([100, 280, 3600])('a tab that was hidden for %i steps plays again within 2 s', (steps) => {
    const { start, run, world, agrees } = match({}, POOR, () => field(20));
    const [ann, bob] = start('ann', 'bob');
    bob!.input = restless(1);
    ann!.pace = 0;
    run(steps);
    ann!.pace = 1;
    ann!.input = () => RUN;
    const ticks = collect(ann!.world.snapshot$);
    run(120, () => expect(ticks.splice(0).length).toBeLessThanOrEqual(240));
    expect([ann!.client.status, agrees(ann!), world.snapshot.get('ann')!.velocity]).toEqual(['playing', true, [60, 0]]);
  });

  test('a client that diverges is sent the state once, and confirms each death once', () => {
    const { host, connect, run, world, agrees } = match();
    host.join('ann');
    const ann = connect('ann', {
      toCommands: (...given) => [toCommands(...given), given[2].tick === 70 ? cmd.teleport('post1', [0, 9]) : []],
    });
    const [statuses, deaths] = [statusesOf(ann), collect(ann.client.death$.pipe(whenConfirmed()))];
    run(100);
    for (let i = 0; i < 60; i++) {
      world.dispatch(cmd.spawn({ id: `rat${i}`, health: 1 }), cmd.damage({ target: `rat${i}`, amount: 1 }));
      run(1);
    }
    run(200);
    expect([statuses, agrees(ann)]).toEqual([['joining', 'playing', 'resyncing', 'playing'], true]);
    expect(deaths.map(({ entity }) => entity)).toEqual(Array.from({ length: 60 }, (_, i) => `rat${i}`));
  });

  test('a client whose hash is always wrong gets at most one state a second', () => {
    const { host, connect, run, world } = match({ hashEveryTicks: 1 });
    const save = vi.spyOn(world, 'save');
    host.join('ann');
    connect('ann', { toCommands: () => cmd.teleport('post1', [0, 9]) });
    run(600);
    expect(save.mock.calls.length).toBeOneOf([8, 9, 10]);
  });

  test('one who leaves is despawned on that tick for everybody, whatever is still in flight', () => {
    const onLeave = vi.fn(game.onLeave);
    const { start, join, run, host, world, members, runChecked } = match({ onLeave });
    const cy = join('cy', { spectator: true });
    const [ann, bob] = start('ann', 'bob');
    ann!.input = restless(0);
    const gone = [bob!, cy].map(({ client }) => collect(client.despawn$.pipe(whenConfirmed())));
    run(199 - world.tick);
    host.leave('ann');
    host.leave('ann');
    members.delete('ann');
    const rejected = collect(world.rejected$);
    runChecked(60);
    expect(gone).toMatchObject(Array(2).fill([{ tick: 200, entity: 'ann' }]));
    expect([onLeave.mock.calls.length, rejected, host.players, host.spectators]).toEqual([1, [], ['bob'], ['cy']]);
  });

  test('a spectator has no fighter until it joins as a player', () => {
    const { join, runChecked, host, world } = match();
    join('cy', { spectator: true }).input = () => RUN;
    runChecked(80);
    expect(world.snapshot.has('cy')).toBe(false);
    host.join('cy');
    runChecked(120);
    expect(world.snapshot.get('cy')!.velocity).toEqual([60, 0]);
  });

  test("the host's commands, edits and new clips reach its clients, however large", () => {
    const { start, join, runChecked, world } = match();
    const [ann] = start('ann');
    const statuses = statusesOf(ann!);
    world.registerClip(defineClip({ name: 'bow', duration: 9 }));
    world.dispatch(
      cmd.play('post0', 'bow'),
      cmd.edit('post1', (data) => void Object.assign(data as object, { gold: 3 })),
      Array.from({ length: 300 }, (_, i) => cmd.spawn({ id: i ? `é${i}` : '__proto__', position: [i / 3, 0] })),
    );
    runChecked(40);
    const bob = join('bob');
    runChecked(80);
    for (const { client } of [ann!, bob]) expect(client.confirmedSnapshot.get('post0')!.clip!.name).toBe('bow');
    expect(statuses).toEqual(['playing']);
  });

  test('a host that restores its world takes its clients back with it', () => {
    const { start, run, world, agrees } = match();
    const [ann] = start('ann');
    const saved = world.save();
    ann!.input = () => RUN;
    run(600);
    world.restore(saved);
    run(100);
    expect([ann!.client.status, agrees(ann!), world.snapshot.get('ann')!.velocity]).toEqual(['playing', true, [60, 0]]);
    expect(ann!.client.tick - world.tick).toBeLessThan(16);
  });

  test('traffic does not grow with the world', () => {
    const [small, large] = [10, 1000].map((entities) => {
      const { start, run } = match({}, POOR, () => field(entities));
      const [ann] = start('ann');
      ann!.input = restless(0);
      ann!.down.length = 0;
      run(240);
      return bytesOf(ann!.down);
    });
    expect(large! / small!).toBeLessThan(1.15);
  });

  test("a recording of the host's world replays the match, with its joins and leaves", () => {
    const { start, run, host, world, members } = match();
    const recording = record(world);
    start('ann', 'bob').forEach((member, i) => (member.input = restless(i)));
    run(100);
    host.leave('bob');
    members.delete('bob');
    run(50);
    const again = field();
    const played = replay(again, recording.save());
    expect(played.verify()).toBeUndefined();
    expect([again.tick, again.snapshot.hash()]).toEqual([world.tick, world.snapshot.hash()]);
  });

  test('a shot is judged against the tick that the shooter saw', () => {
    type Aim = Pad & { readonly sawTick?: number };
    const { start, runChecked, runUntil, world } = match({
      toHostCommands: ({ sawTick }: Aim, source, _, previous: Aim) =>
        sawTick && !previous.sawTick
          ? history.hitscan(sawTick, { source, origin: [0, 0], direction: [1, 0], damage: 25 })
          : [],
    });
    const history = createHistory(world, { ticks: 60 });
    const [ann] = start('ann');
    world.dispatch(cmd.spawn({ id: 'duck', position: [99, -300], velocity: [0, 600], shape: sphere(20), health: 99 }));
    runUntil(() => Math.abs(ann!.client.confirmedSnapshot.get('duck')?.position[1] ?? 99) < 20);
    const aim: Aim = { ...IDLE, sawTick: ann!.client.confirmedTick };
    ann!.input = () => aim;
    runChecked(60);
    expect(ann!.client.confirmedSnapshot.get('duck')!.health!.current).toBe(74);
  });
});

describe('a client is refused, with the reason', () => {
  const like = (changes: object) => createWorld({ dimensions: 2, clips: [slash], ...changes });

  test.each<[object, object, string]>([
    [{ version: '2' }, {}, 'The host has version none, but this client has "2"'],
    [{ idle: RUN }, {}, 'The host has idle'],
    [{}, { tickRate: 30 }, 'The host has tickRate 60, but this client has 30'],
    [{}, { clips: [] }, 'The host\'s clip "slash" is missing here'],
    [{}, { clips: [{ ...slash, duration: 1 }] }, 'The host\'s clip "slash" is different here'],
    [{}, { rules: { extra: () => EMPTY } }, '"extra"]'],
  ])('for other content (%#)', (options, worldOptions, reason) => {
    const { host, connect, run } = match({}, POOR, () => like({}));
    host.join('ann');
    const ann = connect('ann', options, like(worldOptions));
    const statuses = collect(ann.client.status$);
    run(90);
    expect(statuses).toEqual([{ status: 'joining' }, { status: 'refused', reason: expect.stringContaining(reason) }]);
    expect(ann.world.tick).toBe(0);
  });

  test('for another name', () => {
    const host = createHost(field(), { ...game, send: (packet) => client.receive(packet) });
    const client = createClient(field(), { ...game, local: 'anne', send: (packet) => host.receive(packet, 'ann') });
    const statuses = collect(client.status$);
    host.join('ann');
    for (let i = 0; i < 9; i++) [host, client].forEach((side) => side.step());
    expect(statuses[1]!.reason).toContain('knows this client as "ann", but its local is "anne"');
  });
});

describe('mistakes', () => {
  const send = () => {};

  test.each<[object, string]>([
    [{ idle: '€'.repeat(400) }, 'options.idle takes 1202 bytes as JSON, but the limit is 1024'],
    [{ sendRate: 0 }, 'options.sendRate is 0 but must be a number, 1 or more'],
    [{ onjoin: send }, 'options.onjoin is a function but is not a known field'],
  ])('a bad option is named (%#)', (options, message) => {
    expect(() => createHost(field(), { ...game, send, ...options })).toThrow(`createHost: ${message}`);
  });

  test('only the host may step its world, and neither side works once it is disposed', () => {
    const { host, world, start } = match();
    const [ann] = start('ann');
    world.step();
    expect(() => host.step()).toThrow('Let only the host step');
    world.dispose();
    expect(() => host.join('bob')).toThrow('host.join: the host has been disposed');
    ann!.client.dispose();
    expect(() => ann!.client.step()).toThrow('client.step: the client has been disposed');
  });

  test('an onJoin that throws is thrown after the tick has run', () => {
    const { host } = match({ onJoin: () => cmd.spawn({ id: '' }) });
    host.join('ann');
    expect(() => host.step()).toThrow('cmd.spawn');
    expect(host.tick).toBe(1);
  });
});
