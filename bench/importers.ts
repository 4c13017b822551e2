/** Each reader on a generated file of a usual size, and on one ten times as large. Linear growth is a ratio of 10. */
import { GCProfiler } from 'node:v8';
import { deflateSync } from 'node:zlib';
import { formatClips, fromAseprite, fromTiled, parseClips } from 'rx-combat/importers';
import { alternate, figure } from './measure';
import type { Row } from './row';

/** Linear, with room for a sort and for noise. */
const MOST_GROWTH = 15;

const times = <T>(length: number, make: (i: number) => T): T[] => Array.from({ length }, (_, i) => make(i));

/** A hash of `24 × size` tags of 8 frames, with a hitbox and a hurtbox that move on every frame. */
function asepriteSheet(size: number): string {
  const count = 192 * size;
  const frame = { sourceSize: { w: 64, h: 64 }, duration: 80 };
  const keys = times(count, (i) => ({ frame: i, bounds: { x: i % 30, y: 8, w: 20, h: 12 } }));
  return JSON.stringify({
    frames: Object.fromEntries(times(count, (i) => [`hero ${i}.aseprite`, frame])),
    meta: {
      frameTags: times(count / 8, (i) => ({ name: `move ${i}`, from: 8 * i, to: 8 * i + 7, direction: 'forward' })),
      slices: ['hitbox', 'hurtbox'].map((name) => ({ name, keys })),
    },
  });
}

/** A level of `100 × 100 × size` cells, with floor, walls and slopes, and `200 × size` objects. */
function tiledMap(size: number, format: 'tmx' | 'json'): string {
  const [width, height] = [100, 100 * size];
  const floor = times(width * height, (i) => 3 + (i % 7));
  const walls = times(width * height, (i) => (i % 97 === 0 ? 2 : i % 23 < 4 || i % (8 * width) < width ? 1 : 0));
  const layers = Object.entries({ Floor: floor, Walls: walls });
  const objects = times(200 * size, (i) => ({
    id: i + 1,
    x: (i * 37) % 1600,
    y: i * 8,
    width: 24,
    height: 16,
    rotation: (i % 4) * 30,
  }));
  const grid = { orientation: 'orthogonal', width, height, tilewidth: 16, tileheight: 16 };
  const tileset = { firstgid: 1, tilewidth: 16, tileheight: 16 };
  if (format === 'json') {
    const polygon = [
      { x: 0, y: 16 },
      { x: 16, y: 0 },
      { x: 16, y: 16 },
    ];
    return JSON.stringify({
      ...grid,
      tilesets: [{ ...tileset, tiles: [{ id: 1, objectgroup: { objects: [{ polygon }] } }] }],
      layers: [
        ...layers.map(([name, data]) => ({ type: 'tilelayer', name, width, height, data })),
        { type: 'objectgroup', objects },
      ],
    });
  }
  const element = (name: string, fields: object, inside = ''): string =>
    `<${name}${Object.entries(fields)
      .map(([key, value]) => ` ${key}="${value}"`)
      .join('')}>${inside}</${name}>\n`;
  const packed = (gids: number[]): string =>
    element(
      'data',
      { encoding: 'base64', compression: 'zlib' },
      deflateSync(Uint32Array.from(gids)).toString('base64'),
    );
  const slope = '<tile id="1"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>';
  return element(
    'map',
    grid,
    [
      element('tileset', tileset, slope),
      ...layers.map(([name, gids]) => element('layer', { name, width, height }, packed(gids))),
      element('objectgroup', {}, objects.map((object) => element('object', object)).join('')),
    ].join(''),
  );
}

const clipFile = (size: number, format: 'csv' | 'json'): string =>
  formatClips(fromAseprite(asepriteSheet(size)), format);

/** All that `work` allocates, garbage included. Its peak use can be no more than that. */
function megabytesFor(work: () => unknown): number {
  globalThis.gc?.();
  const inUse = (): number => process.memoryUsage().heapUsed + process.memoryUsage().external;
  const profiler = new GCProfiler();
  const before = inUse();
  profiler.start();
  work();
  const collections = profiler.stop().statistics;
  let bytes = inUse() - before;
  for (const { beforeGC, afterGC } of collections) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes / 1e6;
}

function growth(work: string, unit: string, large: number, usual: number): Row {
  return {
    work,
    ours: `${figure(large)} ${unit} at 10×`,
    peer: `${figure(usual)} ${unit} at the usual size`,
    result: `${figure(large / usual)}×`,
    target: `at most ${MOST_GROWTH}×`,
    met: large / usual <= MOST_GROWTH,
  };
}

function measure(name: string, read: (text: string) => unknown, make: (size: number) => string): Row[] {
  const [usual, large] = [make(1), make(10)];
  // Both sides do equal work in a round, so that each meets its share of garbage collections.
  const took = alternate({ once: () => read(large), tenTimes: () => times(10, () => read(usual)) });
  return [
    growth(`${name}: time`, 'ms', took.once, took.tenTimes / 10),
    growth(
      `${name}: memory allocated`,
      'MB',
      megabytesFor(() => read(large)),
      megabytesFor(() => read(usual)),
    ),
  ];
}

export default async function importers(): Promise<Row[]> {
  return [
    ...measure('fromAseprite, 192 frames', fromAseprite, asepriteSheet),
    ...measure('fromTiled, TMX, 100 × 100 cells', fromTiled, (size) => tiledMap(size, 'tmx')),
    ...measure('fromTiled, JSON, 100 × 100 cells', fromTiled, (size) => tiledMap(size, 'json')),
    ...measure('parseClips, CSV, 600 rows', parseClips, (size) => clipFile(size, 'csv')),
    ...measure('parseClips, JSON, 24 clips', parseClips, (size) => clipFile(size, 'json')),
  ];
}
