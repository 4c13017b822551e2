import { map, type Observable } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { cmd, defineEvent, diffSnapshots } from 'rx-combat';
import { createRollbackSession, oncePerEvent, record, replay, whenConfirmed } from 'rx-combat/netcode';
import { seeded } from '../../bench/measure';
import { collect } from '../fight';
import { createMatch, duel, IDLE, SLASH, toCommands, type Pad } from './match';

const BAD_LINK = { delayMs: 150, jitterMs: 60, loss: 0.1, duplicates: 0.05 };

/** Button mashing that depends only on the player and the tick. */
const mash =
  (seed: number) =>
  (player: string, tick: number): Pad => {
    const random = seeded(
      seed * 1e6 + player.charCodeAt(0) * 7919 + Math.floor((tick + player.charCodeAt(0)) / 13) * 131,
    );
    return { x: Math.floor(random() * 3) - 1, slash: random() < 0.4 };
  };

/** The same inputs in one world, with no network. */
function playOffline(players: string[], ticks: number, inputAt: ReturnType<typeof mash>, delay = 2) {
  const world = duel(players);
  const events = collect(world.events$);
  while (world.tick < ticks) {
    const pressedOn = world.tick + 1 - delay;
    for (const player of [...players].sort()) {
      world.dispatch(toCommands(pressedOn < 1 ? IDLE : inputAt(player, pressedOn), player, world.snapshot));
    }
    world.step();
  }
  return { hash: world.snapshot.hash(), events: JSON.stringify(events) };
}

const keysOf = (events: { key: string }[]) => events.map(({ key }) => key);
const withoutKeys = (events: { key: string }[]) =>
  JSON.stringify(events.map((event) => ({ ...event, key: undefined })));

describe('two peers over 150 ms with jitter, 10% loss, duplicates and reordering', () => {
  test.each([1, 2, 3])('stay in sync for 10,000 ticks, and hear each event exactly once (seed %i)', (seed) => {
    const { peers, traffic, playTo } = createMatch({ ...BAD_LINK, seed });
    const heard = peers.map(({ session }) => ({
      confirmed: collect(session.events$.pipe(whenConfirmed())),
      once: collect(session.events$.pipe(oncePerEvent())),
      retracted: collect(session.retracted$),
      desyncs: collect(session.desync$),
      rollbacks: collect(session.rollback$),
    }));
    playTo(10_000, mash(seed));

    const offline = playOffline(['ann', 'bob'], 10_000, mash(seed));
    expect(peers.map(({ session }) => session.confirmedSnapshot.hash())).toEqual([offline.hash, offline.hash]);
    expect(keysOf(heard[0]!.confirmed)).toEqual(keysOf(heard[1]!.confirmed));
    for (const { confirmed, once, retracted, desyncs, rollbacks } of heard) {
      expect(withoutKeys(confirmed)).toBe(offline.events);
      expect(new Set(keysOf(once)).size).toBe(once.length);
      expect(keysOf([...confirmed, ...retracted]).sort()).toEqual(keysOf(once).sort());
      expect(desyncs).toEqual([]);
      expect(Math.max(...rollbacks.map(({ from, to }) => from - to))).toBe(8);
      const deaths = confirmed.filter(({ kind }) => kind === 'death');
      expect(Math.min(rollbacks.length, retracted.length, deaths.length, traffic.reordered)).toBeGreaterThan(20);
    }
    expect(traffic.longest).toBeLessThan(1200);
  });
});

describe('a rollback session', () => {
  test.each([
    { players: ['cat', 'ann', 'bob'] },
    { inputDelayTicks: 0, maxPredictionTicks: 0 },
    { inputDelayTicks: 30, maxPredictionTicks: 1, hashEveryTicks: 1 },
    { inputDelayTicks: 0, maxPredictionTicks: 40, predict: (last: Pad) => ({ ...last, slash: false }) },
    { players: ['ann'] },
  ])('ends as an offline game does, given %j', (options) => {
    const { peers, playTo } = createMatch(BAD_LINK, options);
    const desyncs = peers.map(({ session }) => collect(session.desync$));
    playTo(200, mash(4));
    const { hash } = playOffline(options.players ?? ['ann', 'bob'], 200, mash(4), options.inputDelayTicks);
    expect(peers.map(({ world }) => world.snapshot.hash())).toEqual(peers.map(() => hash));
    expect(desyncs.flat()).toEqual([]);
  });

  test('delays local input by two ticks, which hides a lag as short', () => {
    const { ann, bob, playTo } = createMatch({ delayMs: 33 });
    const [clips, rollbacks] = [collect(bob.session.animationEvent$), collect(bob.session.rollback$)];
    playTo(10, (player, tick) => (player === 'ann' && tick === 5 ? SLASH : IDLE));
    expect([clips[0], rollbacks, ann.world.tick]).toMatchObject([{ tick: 7, type: 'start' }, [], 10]);
  });

  test('stalls eight ticks past what it has heard, and carries on when the link does', () => {
    const { ann, bob, traffic, frame, playTo } = createMatch({});
    traffic.isCut = true;
    const advanced: boolean[] = [];
    for (let i = 0; i < 50; i++) frame((session) => session === ann.session && advanced.push(session.step(IDLE)));
    expect([advanced.indexOf(false), advanced.lastIndexOf(true), ann.session.tick, ann.session.confirmedTick]).toEqual([
      8, 7, 8, 0,
    ]);
    traffic.isCut = false;
    playTo(20);
    expect(ann.world.snapshot.hash()).toBe(bob.world.snapshot.hash());
  });

  test('knows how far it runs ahead of a peer that started late', () => {
    const { ann, bob, frame } = createMatch({ delayMs: 50 });
    for (let i = 0; i < 40; i++) frame((session, player) => (player === 'ann' || i >= 4) && session.step(IDLE));
    expect([ann.session.ticksAhead, bob.session.ticksAhead]).toEqual([4, -4]);
    expect(createMatch({}, { players: ['ann'] }).ann.session.ticksAhead).toBe(0);
  });

  test('reports a desync once, with the snapshots to compare', () => {
    const { ann, bob, playTo } = createMatch({ delayMs: 50 }, { hashEveryTicks: 10 });
    const [here, there] = [collect(ann.session.desync$), collect(bob.session.desync$)];
    playTo(25);
    bob.world.dispatch(cmd.damage({ target: 'ann', amount: 1 }));
    playTo(90);
    expect([here, there]).toMatchObject([
      [{ player: 'bob', tick: 30, localHash: there[0]!.remoteHash }],
      [{ player: 'ann', tick: 30, localHash: there[0]!.snapshot.hash() }],
    ]);
    expect(diffSnapshots(here[0]!.snapshot, there[0]!.snapshot)).toEqual([
      { path: 'entities.ann.health.current', a: 50, b: 49 },
    ]);
  });

  test('notices at once that the peers began differently', () => {
    const desyncs: unknown[] = [];
    const sessions = [duel(), duel(['bob', 'ann'])].map((world, i) => {
      const [local, players] = [i ? 'bob' : 'ann', ['ann', 'bob']];
      const send = (packet: string): void => sessions[1 - i]!.receive(packet, local);
      return createRollbackSession(world, { players, local, idle: IDLE, toCommands, send });
    });
    sessions[1]!.desync$.subscribe(({ tick }) => desyncs.push(tick));
    for (const session of sessions) session.step(IDLE);
    expect(desyncs).toEqual([0]);
  });

  test('keeps what was dispatched before it began, through a rollback of its first tick', () => {
    const players = ['ann', 'bob'];
    const inFlight: (() => void)[] = [];
    const sessions = players.map((local, i) => {
      const world = duel();
      world.dispatch(cmd.spawn({ id: 'chest', data: { gold: 1 } }));
      world.dispatch(cmd.edit<{ gold: number }>('chest', (data) => data.gold++));
      const send = (packet: string): unknown => inFlight.push(() => sessions[1 - i]!.receive(packet, local));
      return createRollbackSession(world, { players, local, idle: IDLE, inputDelayTicks: 0, toCommands, send });
    });
    const rollbacks = collect(sessions[1]!.rollback$);
    const rejections = collect(sessions[1]!.rejected$);
    sessions[0]!.step(SLASH);
    sessions[1]!.step(IDLE);
    for (const deliver of inFlight.splice(0)) deliver();
    for (const session of sessions) session.poll();
    const [ann, bob] = sessions.map(({ confirmedSnapshot }) => confirmedSnapshot);
    expect([rollbacks, rejections]).toEqual([[{ from: 1, to: 0 }], []]);
    expect([bob.tick, bob.get('chest')?.data, bob.hash()]).toEqual([1, { gold: 2 }, ann.hash()]);
  });

  test('can be recorded, and the recording holds only what really happened', () => {
    const { ann, playTo } = createMatch(BAD_LINK);
    const recording = record(ann.world, { hashEveryTicks: 7 });
    playTo(300, mash(5));
    const world = duel();
    const player = replay(world, recording.save());
    expect([player.firstTick, player.verify(), world.snapshot.hash()]).toEqual([
      0,
      undefined,
      ann.world.snapshot.hash(),
    ]);
  });

  test('finishes its work before it throws what a callback threw', () => {
    const failing: typeof toCommands = (pad, player, snapshot) => {
      if (pad.slash) throw new Error('no swords');
      return toCommands(pad, player, snapshot);
    };
    const { ann, bob, frame, playTo } = createMatch({ delayMs: 100 }, { toCommands: failing });
    const errors: string[] = [];
    for (let i = 0; i < 20; i++) {
      frame((session, player) => {
        try {
          session.step(player === 'ann' && i === 3 ? SLASH : { x: 1, slash: false });
        } catch (error) {
          errors.push(`${player}: ${error}`);
        }
      });
    }
    playTo(30);
    expect(new Set(errors)).toEqual(new Set(['ann: Error: no swords', 'bob: Error: no swords']));
    expect(ann.world.snapshot.hash()).toBe(bob.world.snapshot.hash());
  });

  test('is the only one to drive its world, and only from the game loop', () => {
    const { ann } = createMatch({});
    let inside: unknown;
    ann.world.tick$.subscribe(() => {
      try {
        ann.session.poll();
      } catch (error) {
        inside ??= error;
      }
    });
    ann.session.step(IDLE);
    expect(String(inside)).toMatch('session.poll: it was called from a subscriber');
    ann.world.step();
    expect(() => ann.session.step(IDLE)).toThrow('session.step: the world is at tick 2, not 1.');
  });

  test.each(['session', 'world'] as const)('completes its streams when the %s is disposed', (owner) => {
    const { ann } = createMatch({}, { inputDelayTicks: 0 });
    const { session } = ann;
    const streams: Observable<unknown>[] = [
      session.events$.pipe(whenConfirmed()),
      session.retracted$,
      session.desync$,
      session.rollback$,
    ];
    const log: string[] = [];
    for (const stream of streams) stream.subscribe({ next: () => log.push('next'), complete: () => log.push('end') });
    session.step(SLASH);
    ann[owner].dispose();
    session.receive('late', 'bob');
    expect(log).toEqual(['end', 'end', 'end', 'end']);
    expect(() => session.step(IDLE)).toThrow('the session has been disposed');
  });

  test.each<[object, string]>([
    [{ local: 'eve' }, 'options.local is "eve" but must be one of players'],
    [{ players: ['ann', 'ann'] }, 'options.players is ["ann", "ann"] but must be a list without repeats'],
    [{ inputDelayTicks: 241 }, 'options.inputDelayTicks is 241 but must be a whole number from 0 to 240'],
    [{ idle: undefined }, 'options.idle is missing but must be plain JSON'],
    [{ idle: 'x'.repeat(2000) }, 'options.idle takes 2002 characters as JSON, but the limit is 1024'],
  ])('refuses bad options (%#)', (options, message) => {
    const good = { players: ['ann', 'bob'], local: 'ann', idle: IDLE, toCommands, send() {} };
    expect(() => createRollbackSession(duel(), { ...good, ...options })).toThrow(`createRollbackSession: ${message}`);
  });

  test('refuses a bad packet, and plays on as if it had never come', () => {
    const { ann, bob, playTo } = createMatch({ delayMs: 50 });
    playTo(5);
    const good = { protocol: 1, start: 0, tick: 5, lead: 0, ack: 0, after: 5, inputs: [SLASH, SLASH, SLASH, SLASH] };
    const packet = (fields: object) =>
      JSON.stringify({ ...good, checkpoint: { tick: 0, hash: '0'.repeat(16) }, ...fields });
    const cases: [string, RegExp][] = [
      [packet({}).slice(0, -3), /packet is .* but must be the whole text/],
      ['null', /whole text/],
      [packet({ inputs: ['x'.repeat(2 ** 20)] }), /whole text/],
      [packet({ protocol: 2 }), /packet.protocol is 2 but must be 1/],
      [packet({ start: 60 }), /packet.start is 60 but must be 0, as here/],
      [packet({ ack: 99 }), /packet.ack is 99 .* another match/],
      [packet({ after: 99 }), /packet.after is 99/],
      [packet({ checkpoint: { tick: 99, hash: '0'.repeat(16) } }), /packet.checkpoint.tick is 99/],
      [packet({ inputs: Array(600).fill(0) }), /packet.inputs .* for ticks up to 488/],
    ];
    for (const [text, message] of cases) expect(() => ann.session.receive(text, 'bob')).toThrow(message);
    expect(() => ann.session.receive(packet({}), 'ann')).toThrow(
      'from is "ann" but must be one of the other players: "bob"',
    );
    playTo(30);
    expect(ann.world.snapshot.hash()).toBe(bob.world.snapshot.hash());
  });
});

describe('events under rollback', () => {
  const link = { delayMs: 120 };
  const options = { inputDelayTicks: 0 };

  test('a hit that a rollback only moves keeps its key: heard once at once, and confirmed where it really landed', () => {
    const { ann, bob, playTo } = createMatch(link, options);
    const all = collect(ann.session.hit$);
    const once = collect(ann.session.entity('bob').hit$.pipe(oncePerEvent()));
    const confirmed = collect(
      ann.session.hit$.pipe(
        whenConfirmed(),
        map((hit) => ({ hit, at: ann.session.confirmedTick })),
      ),
    );
    const theirs = collect(bob.session.hit$);
    playTo(20, (player, tick) => (player === 'bob' ? { x: 0.5, slash: false } : tick === 1 ? SLASH : IDLE));
    expect(keysOf([...all, ...theirs])).toEqual([...all, ...theirs].map(() => once[0]!.key));
    expect([once, confirmed]).toEqual([[all[0]], [{ hit: all.at(-1), at: 4 }]]);
    expect(confirmed[0]!.hit.point).not.toEqual(once[0]!.point);
    expect([once[0]!.snapshot.tick, once[0]!.cause?.rule]).toEqual([4, 'hitboxes']);
  });

  test('a hit that was dodged is retracted, and never confirmed', () => {
    const { ann, playTo } = createMatch(link, options);
    const [retracted, confirmed] = [collect(ann.session.retracted$), collect(ann.session.hit$.pipe(whenConfirmed()))];
    playTo(9, (player, tick) =>
      player === 'bob' ? { x: tick < 2 ? 200 : 0, slash: false } : tick === 1 ? SLASH : IDLE,
    );
    expect(retracted).toMatchObject([
      { kind: 'hit', tick: 4, target: 'bob' },
      { kind: 'damage', tick: 4, amount: 10 },
    ]);
    expect(confirmed).toEqual([]);
  });

  test("twin events of one tick have keys of their own, a game's own and rejections included", () => {
    const ping = defineEvent<{ loud: number }>('ping');
    const commands = [cmd.emit(ping, { loud: 1 }), cmd.emit(ping, { loud: 2 }), cmd.stop('x'), cmd.stop('y')];
    const { ann } = createMatch({}, { players: ['ann'], toCommands: () => commands });
    const [pings, ofY, all] = [
      collect(ann.session.on(ping)),
      collect(ann.session.entity('y').rejected$),
      collect(ann.session.events$),
    ];
    ann.session.step(IDLE);
    expect(new Set(keysOf(all)).size).toBe(4);
    expect([...pings, ...ofY]).toEqual([all[0], all[1], all[3]]);
  });

  test("the operators say so when they are given a world's events", () => {
    const { ann } = createMatch({}, options);
    const errors: unknown[] = [];
    const unkeyed$ = ann.world.animationEvent$ as Observable<never>;
    unkeyed$.pipe(oncePerEvent()).subscribe({ error: (error) => errors.push(error.message) });
    ann.session.step(SLASH);
    expect(errors).toEqual([
      expect.stringMatching(/^oncePerEvent: .* Start from session.hit\$ rather than world.hit\$/),
    ]);
  });
});
