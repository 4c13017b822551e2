/** The parts of Tiled's JSON format that matter here, and their parsers. Nested parts are read when they are reached. */
import {
  finite,
  flag,
  integerFrom,
  isPlainObject,
  json,
  list,
  mustBe,
  name,
  nonNegative,
  numberThat,
  oneOf,
  optional,
  parseAt,
  positive,
  setOwn,
  text,
  type Fields,
  type Json,
  type Parser,
} from '../../check';
import { picking } from '../input/picking';

export type Properties = Readonly<Record<string, Json>>;

/** Anything that has a class and custom properties. Objects and tiles say `type`, except in Tiled 1.9. */
interface Classed {
  readonly type?: string;
  readonly class?: string;
  readonly properties?: Properties;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface MapObject extends Classed, Partial<Point> {
  readonly id?: number;
  readonly name?: string;
  readonly width?: number;
  readonly height?: number;
  readonly rotation?: number;
  readonly visible?: boolean;
  readonly gid?: number;
  readonly template?: string;
  readonly point?: boolean;
  readonly ellipse?: boolean;
  readonly capsule?: boolean;
  readonly polygon?: readonly Point[];
  readonly polyline?: readonly Point[];
  readonly text?: { readonly text?: string };
}

export interface Chunk extends Partial<Point> {
  readonly width: number;
  readonly height: number;
  readonly data: unknown;
}

export interface Layer extends Omit<Classed, 'type'> {
  readonly type: 'tilelayer' | 'objectgroup' | 'imagelayer' | 'group';
  readonly name?: string;
  readonly visible?: boolean;
  readonly offsetx?: number;
  readonly offsety?: number;
  readonly layers?: readonly unknown[];
  readonly objects?: readonly unknown[];
  readonly chunks?: readonly Chunk[];
  readonly encoding?: 'csv' | 'base64';
  readonly compression?: '' | 'zlib' | 'gzip' | 'zstd';
}

export interface TileEntry extends Classed {
  readonly id: number;
  /** The part of its image that a tile of an image collection shows. */
  readonly width?: number;
  readonly height?: number;
  readonly imagewidth?: number;
  readonly imageheight?: number;
  readonly objectgroup?: { readonly objects?: readonly unknown[] };
}

/** Where a tile object's position is in its box, as a fraction of the box's size. */
export const ALIGNMENTS = {
  topleft: [0, 0],
  top: [0.5, 0],
  topright: [1, 0],
  left: [0, 0.5],
  center: [0.5, 0.5],
  right: [1, 0.5],
  bottomleft: [0, 1],
  bottom: [0.5, 1],
  bottomright: [1, 1],
} as const;

export interface Tileset {
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly tileoffset?: Partial<Point>;
  readonly objectalignment?: 'unspecified' | keyof typeof ALIGNMENTS;
  readonly tilerendersize?: 'tile' | 'grid';
  readonly fillmode?: 'stretch' | 'preserve-aspect-fit';
  readonly grid?: { readonly orientation?: string; readonly width: number; readonly height: number };
  readonly tiles?: readonly TileEntry[];
  /** Before Tiled 1.2, the properties of tiles by id. */
  readonly tileproperties?: Readonly<Record<string, unknown>>;
}

interface TilesetReference {
  readonly firstgid: number;
  readonly source?: string;
}

export interface TiledMap {
  readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal' | 'oblique';
  readonly tilewidth: number;
  readonly tileheight: number;
  readonly height?: number;
  readonly infinite?: boolean;
  readonly staggeraxis?: 'x' | 'y';
  readonly staggerindex?: 'odd' | 'even';
  readonly hexsidelength?: number;
  /** In an oblique map, the pixels by which each row moves right and each column moves down. */
  readonly skewx?: number;
  readonly skewy?: number;
  readonly tilesets?: readonly unknown[];
  readonly layers: readonly unknown[];
}

const anything: Parser<unknown> = (value) => value;
const unread = optional(list(anything));

/** TMX keeps six significant digits and JSON fifteen. Rounding alike, where it costs under 0.005, makes the two agree. */
const measure: Parser<number> = (value, reading) => {
  const number = finite(value, reading);
  return Number.isInteger(number) || Math.abs(number) >= 10_000 ? number : Number(number.toPrecision(6));
};

export const gid: Parser<number> = numberThat('a tile id, a whole number from 0 to 4294967295', (n) => n === n >>> 0);

/** A gid without its four flags. 0 is no tile. */
export const tileIdOf = (flagged: number): number => flagged & 0x0fffffff;

const whole = numberThat('a whole number from -2147483648 to 2147483647', (n) => n === (n | 0));

/** Each item of a list has its own `type` and `value`, like a property with no name. */
function plainValue(type: unknown, value: Json): Json {
  if (type !== 'list' || !Array.isArray(value)) return value;
  return value.map((item: Json) => (isPlainObject(item) ? plainValue(item.type, (item.value as Json) ?? null) : item));
}

const property = picking({ name: text, type: optional(text), value: optional(json) });

export const properties: Parser<Properties> = (value, reading) => {
  // Before Tiled 1.2 they were a plain object.
  if (isPlainObject(value)) return json(value, reading) as Properties;
  const byName: Record<string, Json> = {};
  for (const one of list(property)(value, reading)) setOwn(byName, one.name, plainValue(one.type, one.value ?? null));
  return byName;
};

const classed: Fields<Classed> = { type: optional(text), class: optional(text), properties: optional(properties) };
const points = optional(list(picking<Point>({ x: measure, y: measure })));

export const mapObject: Parser<MapObject> = picking<MapObject>({
  ...classed,
  id: optional(integerFrom(0)),
  name: optional(text),
  x: optional(measure),
  y: optional(measure),
  width: optional(measure),
  height: optional(measure),
  rotation: optional(measure),
  visible: optional(flag),
  gid: optional(gid),
  template: optional(name),
  point: optional(flag),
  ellipse: optional(flag),
  capsule: optional(flag),
  polygon: points,
  polyline: points,
  text: optional(picking({ text: optional(text) })),
});

export const chunk: Parser<Chunk> = picking<Chunk>({
  x: optional(whole),
  y: optional(whole),
  width: integerFrom(0),
  height: integerFrom(0),
  data: anything,
});

export const layer: Parser<Layer> = picking<Layer>({
  ...classed,
  type: oneOf('tilelayer', 'objectgroup', 'imagelayer', 'group'),
  name: optional(text),
  visible: optional(flag),
  offsetx: optional(measure),
  offsety: optional(measure),
  layers: unread,
  objects: unread,
  chunks: optional(list(chunk)),
  encoding: optional(oneOf('csv', 'base64')),
  compression: optional(oneOf('', 'zlib', 'gzip', 'zstd')),
});

const tiles = list(
  picking<TileEntry>({
    ...classed,
    id: integerFrom(0),
    width: optional(nonNegative),
    height: optional(nonNegative),
    imagewidth: optional(nonNegative),
    imageheight: optional(nonNegative),
    objectgroup: optional(picking({ objects: unread })),
  }),
);

const plainObject: Parser<Record<string, unknown>> = (value) => {
  if (!isPlainObject(value)) throw mustBe(value, 'an object');
  return value;
};

export const tileset: Parser<Tileset> = picking<Tileset>({
  tilewidth: nonNegative,
  tileheight: nonNegative,
  tileoffset: optional(picking({ x: optional(finite), y: optional(finite) })),
  objectalignment: optional(oneOf('unspecified', ...(Object.keys(ALIGNMENTS) as (keyof typeof ALIGNMENTS)[]))),
  tilerendersize: optional(oneOf('tile', 'grid')),
  fillmode: optional(oneOf('stretch', 'preserve-aspect-fit')),
  grid: optional(picking({ orientation: optional(text), width: positive, height: positive })),
  // Before Tiled 1.2 they were an object, by id.
  tiles: optional((value, reading) => {
    if (!isPlainObject(value)) return tiles(value, reading);
    const entries = Object.keys(value).map((id) => ({
      ...parseAt(id, plainObject, value[id], reading),
      id: Number(id),
    }));
    return tiles(entries, reading);
  }),
  tileproperties: optional(plainObject),
});

export const tilesetReference: Parser<TilesetReference> = picking<TilesetReference>({
  firstgid: integerFrom(1),
  source: optional(name),
});

export const tiledMap: Parser<TiledMap> = picking<TiledMap>({
  orientation: oneOf('orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique'),
  tilewidth: integerFrom(1),
  tileheight: integerFrom(1),
  height: optional(integerFrom(0)),
  infinite: optional(flag),
  staggeraxis: optional(oneOf('x', 'y')),
  staggerindex: optional(oneOf('odd', 'even')),
  hexsidelength: optional(integerFrom(0)),
  skewx: optional(finite),
  skewy: optional(finite),
  tilesets: unread,
  layers: list(anything),
});
