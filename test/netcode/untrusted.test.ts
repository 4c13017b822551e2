/** What a host and a client do with packets that no honest peer would send. */
import { encode } from '@msgpack/msgpack';
import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { createClient, createHost } from 'rx-combat/netcode';
import { bytesOf, POOR } from '../../bench/scenes/network';
import { Problem } from '../../src/check';
import { pack, Packer } from '../../src/netcode/online/packing';
import { applyPatch, diff } from '../../src/netcode/online/view/patch';
import { readClientPacket, readHostPacket, seal, writeClientPacket } from '../../src/netcode/online/wire';
import { writeHostPacket, type ClientPacket } from '../../src/netcode/online/wire';
import { collect } from '../fight';
import { field, game, match, restless, RUN, wiretap } from './online';

vi.setConfig({ testTimeout: 120_000 });

/** A packet with a good checksum around any bytes. */
const sealed = (...parts: ArrayLike<number>[]) =>
  seal(Uint8Array.from([0, 0, 0, 0, ...parts.flatMap((part) => Array.from(part))]));

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.uint8Array({ maxLength: 5 })), { minLength: 1, maxLength: 3 });

function edited(packet: Uint8Array, all: readonly (readonly [number, number, Uint8Array])[]) {
  const bytes = [...packet.subarray(4)];
  for (const [place, removed, added] of all) bytes.splice(place % (bytes.length + 1), removed, ...added);
  return sealed(bytes);
}

const lastOf = <T>(items: T[]): T => items[items.length - 1]!;

describe('a host', () => {
  test.each<[string, (real: Uint8Array, fields: ClientPacket) => unknown, string]>([
    ['cut short', (real) => real.subarray(0, -1), 'is cut short'],
    ['that is text', () => 'run', 'must be the bytes that were given to send'],
    ['too long', () => sealed(new Uint8Array(1197)), 'has 1201 bytes, but the limit is 1200'],
    ['that claims 4 billion items', () => sealed([1, 1, 0xdd, 255, 255, 255, 255]), 'cannot be decoded'],
    ['that claims 4 billion bytes', () => sealed([1, 1, 0xc6, 255, 255, 255, 255]), 'cannot be decoded'],
    ['that nests', () => sealed([1, 1], Array(1000).fill(0x91)), 'cannot be decoded'],
    ['of another version', () => sealed([2, 1]), 'is of protocol 2, not 1'],
    [
      '30,000 ticks ahead',
      (_, fields) => writeClientPacket({ ...fields, lastTick: 30_000, changes: [{ tick: 30_000, input: { run: 1 } }] }),
      'lastTick is 30000',
    ],
    [
      'with an input that nests 100 deep',
      (_, fields) => {
        const input = JSON.parse('['.repeat(100) + ']'.repeat(100));
        return writeClientPacket({ ...fields, changes: [{ tick: fields.lastTick, input }] });
      },
      'nests deeper than 64 levels',
    ],
    ['that acknowledges what was never sent', (_, fields) => writeClientPacket({ ...fields, next: 9999 }), 'next is'],
  ])('drops a packet %s, and says why', (_, make, message) => {
    const { start, host, faults, runChecked, world } = match();
    const [ann] = start('ann');
    const real = lastOf(ann!.up);
    host.receive(make(real, readClientPacket(real)) as Uint8Array, 'ann');
    runChecked(30);
    expect(faults).toMatchObject([{ kind: 'packet', player: 'ann' }]);
    expect((faults[0]!.error as Error).message).toContain(message);
    expect([world.snapshot.get('ann')!.position, ann!.client.status]).toEqual([[0, 0], 'playing']);
  });

  test("ignores a spectator's inputs, even once it plays, and a stranger's packets", () => {
    const { join, run, host, world, faults } = match();
    const cy = join('cy', { spectator: true });
    run(60);
    const changes = [{ tick: world.tick + 1, input: { run: 1 } }];
    const packet = writeClientPacket({ ...readClientPacket(lastOf(cy.up)), lastTick: world.tick + 200, changes });
    host.receive(packet, 'cy');
    host.receive(packet, 'nobody');
    host.join('cy');
    run(100);
    expect(world.snapshot.get('cy')!.position).toEqual([0, 0]);
    expect(faults).toMatchObject([{ kind: 'packet', player: 'nobody' }]);
  });

  test("reads only so many of one client's packets", () => {
    const { start, host, faults, runChecked, world } = match();
    const [ann, bob] = start('ann', 'bob');
    for (let i = 0; i < 5000; i++) host.receive(lastOf(bob!.up), 'bob');
    expect(faults.length).toBeGreaterThan(4000);
    ann!.input = bob!.input = () => RUN;
    runChecked(30);
    expect(world.snapshot.entities({ exclude: ['post0', 'post1'] }).map(({ velocity }) => velocity[0])).toEqual([
      60, 60,
    ]);
  });

  test('passes on only so many bytes of input, in packets that still fit', () => {
    const { start, runChecked, faults } = match();
    const [ann, bob] = start('ann', 'bob');
    bob!.input = (tick) => ({ run: 0, noise: String(tick).repeat(300).slice(0, 1000), ['__proto__']: 1 });
    ann!.down.length = 0;
    runChecked(300);
    expect(bytesOf(ann!.down) / 5).toBeLessThan(25_000);
    expect(Math.max(...[...ann!.down, ...bob!.up].map(({ length }) => length))).toBeLessThanOrEqual(1200);
    expect((faults[0]!.error as Error).message).toContain('changes by over 16384 bytes a second');
    expect(ann!.client.tick - ann!.client.confirmedTick).toBeLessThan(50);
  });

  test.each([false, true])('lets nothing that one client sends trouble another (with visible: %s)', (isPartial) => {
    const { start, host, run, world, history } = match(isPartial ? { visible: (snapshot) => snapshot.ids() } : {});
    const [ann, bob] = start('ann', 'bob');
    ann!.input = bob!.input = restless(0);
    const [statuses, faults] = [collect(ann!.client.status$), collect(ann!.client.fault$)];
    bob!.client.fault$.subscribe();
    const count = fc.oneof(fc.nat(3), fc.nat(400), fc.maxSafeNat());
    const lies = fc.record(
      { stream: count, turn: count, next: count, wrongState: count, isAdrift: count, stamp: count },
      { requiredKeys: [] },
    );
    fc.assert(
      fc.property(
        edits,
        lies,
        fc.jsonValue({ maxDepth: 3 }),
        fc.uint8Array({ maxLength: 70 }),
        (all, lie, speed, held) => {
          const real = lastOf(bob!.up);
          const lastTick = world.tick + 40;
          const changes = [{ tick: lastTick, input: { run: speed } as never }];
          host.receive(edited(real, all), 'bob');
          host.receive(writeClientPacket({ ...readClientPacket(real), lastTick, changes }), 'bob');
          host.receive(writeClientPacket({ ...readClientPacket(real), ...lie, held }), 'bob');
          run(1);
          const { confirmedSnapshot: seen } = ann!.client;
          const truth = history.get(seen.tick)!;
          if (isPartial) expect(seen.entities()).toEqual(truth.entities());
          else expect(seen.hash()).toBe(truth.hash());
          expect(world.tick - seen.tick).toBeLessThan(45);
        },
      ),
      { seed: 1, numRuns: 600, endOnFailure: true },
    );
    expect([statuses, faults]).toEqual([[{ status: 'playing' }], []]);
  });

  test('with nobody listening for faults, logs only the first', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const host = createHost(field(), { ...game, send() {} });
    host.join('ann');
    for (let i = 0; i < 9; i++) host.receive(new Uint8Array(i), 'ann');
    expect(warn).toHaveBeenCalledOnce();
    warn.mockRestore();
  });
});

describe('a client', () => {
  test('is refused by a host of another version', () => {
    const client = createClient(field(), { ...game, local: 'ann', send() {} });
    const statuses = collect(client.status$);
    client.receive(sealed([2, 0]));
    client.step();
    expect(statuses[1]).toEqual({ status: 'refused', reason: expect.stringContaining('protocol 2, not 1') });
  });

  test('drops packets that are garbled on the way, and plays on', () => {
    const { start, runChecked } = match();
    const [ann] = start('ann');
    const [statuses, faults] = [collect(ann!.client.status$), collect(ann!.client.fault$)];
    for (let i = 0; i < 100; i++) {
      ann!.client.receive(lastOf(ann!.down).map((byte, place, { length }) => (place === i % length ? byte ^ 4 : byte)));
      runChecked(1);
    }
    expect([statuses.length, faults.length]).toEqual([1, 100]);
  });

  test.each([false, true])('survives any message, and asks for the state (with visible: %s)', (isPartial) => {
    const options = isPartial ? { visible: () => ['post0'] } : {};
    const { start, run } = match(options, { ...POOR, loss: 0 });
    const [ann] = start('ann');
    ann!.input = restless(0);
    run(30);
    const messages = (JSON.parse(wiretap(ann!.down)) as object[]).slice(0, 14);
    const pathsOf = (value: unknown): string[][] =>
      Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, part]) => [
        [key],
        ...pathsOf(part).map((path) => [key, ...path]),
      ]);
    const paths = pathsOf(messages);
    let dropped = 0;
    fc.assert(
      fc.property(fc.constantFrom(...paths), fc.oneof(fc.nat(), fc.jsonValue({ maxDepth: 1 })), (path, value) => {
        const changed = structuredClone(messages);
        path.slice(0, -1).reduce((part, key) => part[key as never], changed as object)[lastOf(path) as never] =
          value as never;
        const client = createClient(field(), { ...game, local: 'ann', send() {} });
        client.fault$.subscribe(() => dropped++);
        changed.forEach((message, serial) => {
          const header = { connection: 1, stream: 1, turn: serial, acked: 0, stamp: 0, stampedAt: 0 };
          client.receive(writeHostPacket({ ...header, pieces: [{ serial, isLast: true, bytes: pack(message) }] }));
          client.step(RUN);
        });
      }),
      { seed: 1, numRuns: 300 },
    );
    expect(dropped).toBeGreaterThan(100);
  });
});

describe('the readers', () => {
  test('take any bytes, or refuse them with a problem', () => {
    const scalar = fc.oneof(fc.nat(300), fc.double(), fc.string(), fc.json({ maxDepth: 2 }), fc.uint8Array());
    const run = fc.array(scalar, { maxLength: 14 }).map((values) => values.flatMap((value) => [...encode(value)]));
    fc.assert(
      fc.property(fc.nat(1), fc.nat(9), fc.oneof(run, fc.uint8Array({ size: 'large' })), (way, zeros, bytes) => {
        const packet = sealed([1, way], Array(zeros).fill(0), bytes);
        const reads = [() => readClientPacket(packet), () => readHostPacket(packet)];
        for (const read of [...reads, () => new Packer().unpack(Uint8Array.from([way, 0, 0, 0, zeros, ...bytes]))]) {
          try {
            read();
          } catch (error) {
            expect(error).toBeInstanceOf(Problem);
          }
        }
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('make no more room for a message than its bytes could fill', () => {
    const bomb = deflateSync(new Uint8Array(1_000_000).fill(32));
    const complaintOf = (claim: number[]) => {
      try {
        new Packer().unpack(Uint8Array.from([1, ...claim, ...bomb]));
      } catch (problem) {
        return (problem as Problem).complaint;
      }
    };
    expect(complaintOf([255, 255, 255, 255])).toContain('it claims 4294967295 bytes');
    expect(complaintOf([0, 0, 0, 9])).toContain('cannot be read');
  });

  test('a patch turns any JSON into any other', () => {
    const key = fc.constantFrom('a', 'b', '__proto__', 'constructor');
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, 0, 1, ''),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(key, tie('value')),
      ),
    }));
    const sorted = (json: unknown) => JSON.stringify(json, ['a', 'b']);
    fc.assert(
      fc.property(value, value, (before, after) => {
        const [patch] = JSON.parse(JSON.stringify([diff(before, after)])) as unknown[];
        const patched = applyPatch(before, patch ?? undefined);
        expect([sorted(patched), diff(patched, after)]).toEqual([sorted(after), undefined]);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
