import { deflateSync, gzipSync } from 'node:zlib';
import { fromAseprite, fromTiled, parseClips } from 'rx-combat/importers';
import { describe, expect, it } from 'vitest';
import { map, objectLayer, shapedTile, sheet, slice, tag, tileLayer, tileset, tmx, zstdRuns } from './builders';

const nested = (depth, wrap, inner = {}) => Array.from({ length: depth }).reduce(wrap, inner);

describe.each([fromAseprite, fromTiled, parseClips].map((reader) => [reader.name, reader]))('%s', (name, reader) => {
  it('refuses a file over 64 MiB before decoding it', () => {
    expect(() => reader(new Uint8Array(64 * 1024 * 1024 + 1))).toThrow(`${name}: the file passes the limit of 64 MiB`);
  });

  it('survives JSON that nests without end', () => {
    expect(() => reader(`{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`)).toThrow(new RegExp(`^${name}: `));
  });
});

describe('an Aseprite export is refused for', () => {
  it.each([
    ['too many frames', sheet(65_536), /frames.length is 65536 but must be 65535 at most/],
    ['a tag of endless length', sheet(1, [tag('a', 0, 1e9)]), /to is 1000000000 but must be below 65535/],
    ['endless repeats', sheet(2, [tag('a', 0, 1, { repeat: '999999999' })]), /limit of 1000000 frames/],
    [
      'many slices over many repeats',
      sheet(1, [tag('a', 0, 0, { repeat: 60_000 })], Array(20).fill(slice('hitbox', {}))),
      /limit of 1000000 frames/,
    ],
    ['deep properties', sheet(1, [tag('a', 0, 0, { properties: nested(70, (a) => ({ a })) })]), /nests deeper than 64/],
  ])('%s', (_, file, message) => {
    expect(() => fromAseprite(file)).toThrow(message);
  });
});

describe('a map is refused for', () => {
  const packed = (bytes, compression) => map([tileLayer([[1]], { data: bytes.toString('base64'), compression })]);
  const zeros = Buffer.alloc(8_000_000);
  const group = (layer) => ({ type: 'group', layers: [layer] });
  const chain = (next) => (path) => ({ object: { template: next(path) } });
  const templated = map([objectLayer([{ template: 'a' }])]);
  const slopes = { tilesets: [tileset({ tiles: [shapedTile(0, [{ ellipse: true, width: 4, height: 4 }])] })] };

  it.each([
    ['too many cells', map([tileLayer([[1]], { width: 4097, height: 4096 })]), /limit of 16777216 cells/],
    ['zlib that holds too much', packed(deflateSync(zeros), 'zlib'), /holds more than the 1 cells/],
    ['gzip that holds too much', packed(gzipSync(zeros), 'gzip'), /holds more than the 1 cells/],
    ['zstd that holds too much', packed(zstdRuns(10, 100_000), 'zstd'), /holds more than the 1 cells/],
    ['zstd of endless blocks', packed(zstdRuns(1000, 0), 'zstd'), /too many blocks/],
    ['an XML entity', '<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', /declares an XML entity/],
    ['deep XML', tmx('<a>'.repeat(100) + '</a>'.repeat(100)), /limit of 100 levels/],
    ['XML deeper than the stack', '<a>'.repeat(100_000), /limit of 100 levels/],
    ['deep groups', map([nested(32, group, objectLayer([]))]), /limit of 32 levels of groups/],
    ['too many layers', map(Array(10_001).fill(objectLayer([]))), /limit of 10000 layers/],
    ['too many tilesets', map([], { tilesets: Array(4097).fill(tileset()) }), /limit of 4096 tilesets/],
    ['too many entities', map([tileLayer(Array(501).fill(Array(500).fill(1)))], slopes), /limit of 250000 entities/],
    ['a cycle of templates', templated, /cycle: "a" → "b" → "a"/, chain((path) => (path === 'a' ? 'b' : 'a'))],
    ['an endless chain of templates', templated, /limit of 8 in a chain/, chain((path) => `${path}a`)],
  ])('%s', (_, file, message, read?) => {
    expect(() => fromTiled(file, { read })).toThrow(message);
  });

  it('nothing in the document type that old versions of Tiled wrote', () => {
    const old = tmx('<objectgroup><object x="1" y="2"/></objectgroup>').replace(
      '\n',
      '<!DOCTYPE map SYSTEM "map.dtd">',
    );
    expect(fromTiled(old)).toMatchObject([{ position: [1, 2] }]);
  });
});

describe('a clip file is refused for', () => {
  it.each([
    ['too many lines', `clip,duration${'\n'.repeat(1_048_576)}`, /limit of 1048576 lines/],
    ['too many columns', `clip,duration${','.repeat(16_384)}`, /limit of 16384 columns/],
    [
      'deep data',
      `clip,duration,data\na,1,${'['.repeat(70)}${']'.repeat(70)}`,
      /row 2, column C \("data"\) nests deeper than 64/,
    ],
  ])('%s', (_, file, message) => {
    expect(() => parseClips(file)).toThrow(message);
  });
});
