import { Packr, unpack } from '@colyseus/msgpackr';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { checkFrame } from '../../examples/server/frames';

const intent = (payload: Iterable<number>) => Buffer.from([13, 0xa6, ...Buffer.from('intent'), ...payload]);
const codeOf = (hex: string) => checkFrame(intent(Buffer.from(hex, 'hex')))?.code;

test.each([
  ['nested arrays', 'dd01ffffff'.repeat(12)],
  ['nested 16-bit arrays', 'dcffff'.repeat(80)],
  ['arrays that fit one by one', 'dc0010'.repeat(20) + '00'.repeat(16)],
  ['short arrays', '9f'.repeat(200)],
  ['a map', 'dfffffffff'],
  ['a 16-bit map', 'deffff'],
  ['a string', 'dbffffffff'],
  ['a short string', 'bf61'],
  ['a number', 'cb00'],
  ['a length', 'dd01'],
  ['the keys of an object', 'd47240dd01ffffff'],
  ['the value of an object', 'd4724091a46d6f7665dd01ffffff'],
  ['what follows a whole value', '80dd01ffffff'],
])('a claim beyond the end of the message is refused: %s', (_, hex) => {
  expect(codeOf(hex)).toBe(4002);
});

test('binary data is refused, and every extension but those that colyseus.js needs', () => {
  const types = Array.from({ length: 256 }, (_, type) => type.toString(16).padStart(2, '0'));
  const forms = ['d4', 'd5', 'd6', 'd7', 'd8', 'c701', 'c80001', 'c900000001', 'c401', 'c50001', 'c600000001', 'c1'];
  const values = forms.flatMap((form) => types.map((type) => form + type));
  expect(values.filter((value) => codeOf(value + '00'.repeat(16)) !== 4400)).toEqual(['d400', 'd472']);
});

test.each([true, false])('any intent passes, with records %s', (useRecords) => {
  const [axis, name] = [fc.oneof(fc.double(), fc.maxSafeInteger(), fc.integer()), fc.string({ unit: 'binary' })];
  const fields = { move: fc.tuple(axis, axis), ability: name, target: fc.option(name, { nil: undefined }) };
  const packr = new Packr({ useRecords });
  fc.assert(
    fc.property(fc.record(fields, { requiredKeys: [] }), (message) => !checkFrame(intent(packr.pack(message)))),
    { numRuns: 1000 },
  );
});

test('whatever passes has the decoder make room for fewer items than it has bytes', () => {
  const header = fc.constantFrom([0xdc, 0], [0xdd, 0, 0, 0], [0xde, 0], [0xd4, 0x72, 0x40], [0x92], [0xa1], [0xd9, 1]);
  const byte = fc.oneof(fc.nat(3), fc.nat(255)).map((value) => [value]);
  const payloads = fc.sample(fc.array(fc.oneof(header, byte), { minLength: 1 }), { numRuns: 20_000, seed: 1 });
  const passed = payloads.map((parts) => Buffer.from(parts.flat())).filter((payload) => !checkFrame(intent(payload)));
  expect(passed.length).toBeGreaterThan(1000);

  let reserved = 0;
  const counting = new Proxy(Array, { construct: (_, [length]) => ((reserved += length), []) });
  vi.stubGlobal('Array', counting);
  const shares = passed.map((payload) => {
    reserved = 0;
    try {
      unpack(payload);
    } catch {
      // Colyseus closes the socket for these. Only the memory matters here.
    }
    return reserved / payload.length;
  });
  vi.unstubAllGlobals();
  expect(Math.max(...shares)).toBeGreaterThan(0.5);
  expect(Math.max(...shares)).toBeLessThan(1);
});
