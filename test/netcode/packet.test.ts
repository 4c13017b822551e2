import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createWorld } from 'rx-combat';
import { createRollbackSession } from 'rx-combat/netcode';
import { seeded } from '../../bench/measure';
import { parse } from '../../src/check';
import { packet as packetParser } from '../../src/netcode/packet';
import { collect } from '../fight';

interface Windows {
  readonly inputDelayTicks?: number;
  readonly maxPredictionTicks?: number;
}

/** A packet in its long form, whose fields have names. */
const opened = (text: string) => parse('test', packetParser(0), text);

/** Peers in empty worlds at tick 100, whose packets wait until the test delivers them. */
function connect(...windows: Windows[]) {
  const players = windows.map((_, i) => String(i));
  const inFlight: { packet: string; from: string; to: string }[] = [];
  const sessions = players.map((local, i) => {
    const world = createWorld({ dimensions: 2 });
    world.step(100);
    const send = (packet: string, to: string) => inFlight.push({ packet, from: local, to });
    const options = { players, local, idle: 0 as unknown, toCommands: () => [], send, hashEveryTicks: 5 };
    return createRollbackSession(world, { ...options, ...windows[i] });
  });
  const deliver = (packets = inFlight.splice(0)) => {
    for (const { packet, from, to } of packets) sessions[Number(to)]!.receive(packet, from);
  };
  const play = (frames: number) => {
    for (let i = 0; i < frames; i++) {
      for (const session of sessions) session.step(0);
      deliver();
    }
  };
  return { sessions, ann: sessions[0]!, bob: sessions[1]!, inFlight, deliver, play };
}

describe('a packet that no session would send', () => {
  const hash = '0'.repeat(16);
  const nested = (depth: number): unknown => JSON.parse('['.repeat(depth) + ']'.repeat(depth));

  test.each<[object, string]>([
    [{ tick: 1e9 }, 'tick is 1000000000 but must be from 162 to 403, since its inputs end on tick 403. Pass on'],
    [{ tick: 404 }, 'tick is 404'],
    [{ tick: 161 }, 'tick is 161'],
    [{ lead: -1e9 }, 'lead is -1000000000 but must be a whole number from -481 to 481'],
    [{ lead: 0.5 }, 'lead is 0.5'],
    [{ lead: -2 }, 'lead is -2 but must be from -1 to 301'],
    [{ lead: 302 }, 'lead is 302'],
    [{ ack: 160 }, 'ack is 160 but must be from 161 to 402'],
    [{ ack: 403 }, 'ack is 403'],
    [{ after: 99, inputs: Array(304).fill(1) }, 'after is 99 but must be from 100 to 402'],
    [{ inputs: Array(300).fill(1) }, 'tick is 401 but must be from 460 to 701, since its inputs end on tick 701'],
    [{ inputs: Array(963).fill(1) }, 'inputs has 963 items, but the limit is 962'],
    [{ inputs: [0, 'x'.repeat(1023)] }, 'inputs[1] takes 1025 characters'],
    [{ inputs: [0, nested(65)] }, 'inputs[1][0][0][0][0][0][0][0][0] nests deeper than 64 levels'],
    [{ checkpoint: { tick: 402, hash } }, 'checkpoint.tick is 402 but must be from 100 to 401'],
    [{ checkpoint: { tick: 99, hash } }, 'checkpoint.tick is 99'],
    [{ checkpoint: { tick: 400, hash: 'z' } }, 'checkpoint.hash is "z"'],
    [{ ['k'.repeat(9999)]: 1 }, `${'k'.repeat(60)}… is 1 but is not a known field`],
  ])('is refused whole (%#)', (fields, message) => {
    const { ann, bob, inFlight, play } = connect({}, {});
    const desyncs = collect(ann.desync$);
    play(300);
    bob.step(0);
    const bad = JSON.stringify({ ...opened(inFlight[0]!.packet), checkpoint: { tick: 400, hash }, ...fields });
    expect(() => ann.receive(bad, '1')).toThrow(`session.receive: packet.${message}`);
    ann.step(0);
    play(20);
    expect([ann.confirmedTick, ann.ticksAhead, bob.ticksAhead, desyncs]).toEqual([421, -0.5, -0.5, []]);
  });

  test('is refused however deep it nests', () => {
    const { ann } = connect({}, {});
    const deep = '['.repeat(400_000) + ']'.repeat(400_000);
    for (const text of [deep, `{"protocol":${deep}}`, `{"protocol":1,"start":${deep}}`]) {
      expect(() => ann.receive(text, '1')).toThrow(/^session.receive: packet.{0,200}$/);
    }
  });
});

test('an ack for inputs that never arrived is put right by the next packet', () => {
  const { ann, bob, inFlight, deliver, play } = connect({}, {});
  play(10);
  for (let i = 0; i < 5; i++) ann.step(0);
  inFlight.length = 0;
  bob.step(0);
  const wrong = { ...opened(inFlight.pop()!.packet), ack: 117, tick: 113 };
  ann.receive(JSON.stringify(wrong), '1');
  ann.poll();
  expect(() => deliver()).toThrow('packet.after is 117');
  bob.poll();
  deliver();
  play(30);
  expect([ann.confirmedTick, bob.confirmedTick]).toEqual([142, 141]);
});

describe('honest peers are never refused', () => {
  const widest = { inputDelayTicks: 240, maxPredictionTicks: 240 };
  const lockstep = { inputDelayTicks: 0, maxPredictionTicks: 0 };

  test.each<Windows[]>([
    [{}, {}],
    [widest, widest],
    [widest, lockstep],
    [{ ...widest, inputDelayTicks: 0 }, { ...widest, maxPredictionTicks: 0 }, {}],
  ])('through late starts, pauses, outages and very old packets (%#)', (...windows) => {
    const { sessions, inFlight, deliver, play } = connect(...windows);
    const random = seeded(windows.length);
    const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)]!;
    const old: typeof inFlight = [];
    for (let turn = 0; turn < 60; turn++) {
      const session = pick(sessions);
      for (let steps = pick([0, 1, 7, 490]); steps > 0; steps--) session.step(0);
      session.poll();
      const sent = inFlight.splice(0);
      old.push(pick(sent));
      if (random() < 0.7) deliver([...sent.slice(1 - sessions.length), pick(old), pick(old)]);
    }
    play(3);
    const reached = Math.min(...sessions.map(({ confirmedTick }) => confirmedTick));
    play(20);
    for (const { confirmedTick } of sessions) expect(confirmedTick).toBeGreaterThan(reached);
  });

  test('with the most inputs that can be outstanding, each of the greatest length', () => {
    const { ann, bob, inFlight, deliver } = connect(widest, widest);
    const long = 'x'.repeat(1022);
    for (let i = 0; i < 241; i++) bob.step(0);
    deliver(inFlight.splice(0).slice(-1));
    for (let i = 0; i < 722; i++) {
      inFlight.length = 0;
      ann.step(long);
    }
    expect(opened(inFlight[0]!.packet).inputs).toHaveLength(962);
    expect(() => deliver()).not.toThrow();
  });
});

describe('a packet holds only the inputs that change', () => {
  test('so a held input is not written again once the peer has it', () => {
    const { ann, bob, inFlight, deliver } = connect({}, {});
    for (let i = 0; i < 10; i++) {
      deliver();
      for (const session of [ann, bob]) session.step('held');
    }
    inFlight.length = 0;
    for (const input of ['held', 'held', 'tap', 'held', 'held']) ann.step(input);
    expect(inFlight[1]!.packet).not.toContain('held');
    expect(inFlight[4]!.packet.match(/tap|held/g)).toEqual(['tap', 'held']);
  });

  test('and whatever is done to one, it is taken or refused with a message', () => {
    const part = fc.oneof(fc.integer({ min: -3, max: 1000 }), fc.double(), fc.jsonValue({ maxDepth: 2 }));
    const edits = fc.array(fc.tuple(fc.nat(11), fc.nat(2), fc.array(part, { maxLength: 2 })), { minLength: 1 });
    fc.assert(
      fc.property(edits, (all) => {
        const { ann, bob, inFlight, play } = connect({}, {});
        play(4);
        bob.step(1);
        const parts = JSON.parse(inFlight.pop()!.packet) as unknown[];
        for (const [place, removed, added] of all.slice(0, 2)) parts.splice(place, removed, ...added);
        try {
          ann.receive(JSON.stringify(parts), '1');
        } catch (error) {
          expect((error as Error).message).toMatch(/^session.receive: packet.{0,250}$/);
        }
        ann.step(0);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('a count that no packet could have is refused before anything is made of it', () => {
    expect(() => connect({}, {}).ann.receive('[2,100,0,0,0,0,1000000000000]', '1')).toThrow('the limit is 962');
  });
});
