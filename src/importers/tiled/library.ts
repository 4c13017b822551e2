/** A map's tilesets and templates. Each is read once, when something first uses it. */
import { optional } from '../../check';
import { Budget } from '../input/budget';
import { at, fault, field, showPath } from '../input/faults';
import type { Pair } from './affine';
import { resolve, withFile } from './files';
import {
  mapObject,
  properties,
  tileIdOf,
  tileset,
  tilesetReference,
  type MapObject,
  type TileEntry,
  type Tileset,
} from './model';
import type { TiledOptions } from './options';
import type { Described } from './roles';

export interface Tile extends Described {
  readonly tileset: Tileset;
  readonly size: Pair;
  /** How an error in one of its collision shapes begins. */
  readonly place: string;
  /** Its collision shapes, from its top left. */
  readonly shapes: () => readonly Resolved[];
}

/** An object with the gaps filled from its template. */
interface Instance {
  readonly object: MapObject;
  readonly tile?: Tile;
}

/** An instance, with the class and the properties that it lacks taken from its tile. */
export interface Resolved extends Instance, Described {}

/** What the references in one file mean: paths are relative to it, and gids count through its own tilesets. */
export interface Scope {
  readonly path: string;
  readonly tileOf: (gid: number) => Tile;
}

const MAX_FILES = 4096;
const MAX_TEMPLATE_DEPTH = 8;
const MAX_PROPERTIES = 4_000_000;

const SHAPE_MARKERS = ['point', 'ellipse', 'capsule', 'polygon', 'polyline', 'text'] as const;

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

export class Library {
  readonly #tilesets = new Map<string, (id: number) => Tile>();
  readonly #templates = new Map<string, Instance>();
  readonly #files = new Budget(MAX_FILES, 'tilesets and templates', 'Split the map.');
  readonly #properties = new Budget(MAX_PROPERTIES, 'properties, counting inherited ones', 'Split the map.');

  constructor(
    private readonly read: TiledOptions['read'],
    private readonly characters: Budget,
  ) {}

  scopeOf(path: string, tilesets: readonly unknown[]): Scope {
    const ranges = tilesets
      .map((raw, i) => {
        this.#files.spend(1);
        const { firstgid, source } = field(`tilesets[${i}]`, tilesetReference, raw);
        const embedded = (): ((id: number) => Tile) =>
          at(`fromTiled: tilesets[${i}]`, () => this.#tilesOf(raw, path, `tilesets[${i}]`));
        return { firstgid, tiles: once(() => (source ? this.#external(resolve(source, path)) : embedded())) };
      })
      .sort((a, b) => b.firstgid - a.firstgid);
    const tileOf = (gid: number): Tile => {
      const id = tileIdOf(gid);
      const range = ranges.find(({ firstgid }) => firstgid <= id);
      if (!range)
        throw fault(`the tile ${id}`, 'is in none of the tilesets. Add its tileset, or remove it.', RangeError);
      return range.tiles()(id - range.firstgid);
    };
    return { path, tileOf };
  }

  resolve(raw: unknown, scope: Scope): Resolved {
    const { object, tile } = this.#instance(raw, scope, []);
    const described = this.inherit({ class: object.class ?? '', properties: object.properties ?? {} }, tile);
    return { ...described, object, tile };
  }

  /** `own`, with the class and the properties that it lacks taken from `parent`. */
  inherit(own: Described, parent: Described | undefined): Described {
    if (!parent) return own;
    const merged = { ...parent.properties, ...own.properties };
    this.#properties.spend(Object.keys(merged).length);
    return { class: own.class || parent.class, properties: merged };
  }

  #instance(raw: unknown, scope: Scope, chain: readonly string[]): Instance {
    const own = field('object', mapObject, raw);
    const template = own.template === undefined ? undefined : this.#template(resolve(own.template, scope.path), chain);
    const base: MapObject = { ...template?.object };
    if (SHAPE_MARKERS.some((marker) => own[marker]))
      for (const marker of SHAPE_MARKERS) Reflect.deleteProperty(base, marker);
    const described = this.inherit(
      { class: own.class || own.type || '', properties: own.properties ?? {} },
      template && { class: base.class!, properties: base.properties! },
    );
    const tile = tileIdOf(own.gid ?? 0) ? scope.tileOf(own.gid!) : template?.tile;
    return { object: { ...base, ...own, ...described, id: own.id }, tile };
  }

  #template(path: string, chain: readonly string[]): Instance {
    if (chain.includes(path) || chain.length >= MAX_TEMPLATE_DEPTH) {
      const trouble = chain.includes(path)
        ? 'refer to each other in a cycle'
        : `pass the limit of ${MAX_TEMPLATE_DEPTH} in a chain`;
      throw fault('templates', `${trouble}: ${[...chain, path].map(showPath).join(' → ')}. Detach one.`, RangeError);
    }
    if (!this.#templates.has(path)) {
      this.#files.spend(1);
      const template = withFile(this.read, 'template', path, this.characters, (file) =>
        this.#instance(file.object, this.scopeOf(path, file.tileset ? [file.tileset] : []), [...chain, path]),
      );
      this.#templates.set(path, template);
    }
    return this.#templates.get(path)!;
  }

  #external(path: string): (id: number) => Tile {
    if (!this.#tilesets.has(path)) {
      this.#tilesets.set(
        path,
        withFile(this.read, 'tileset', path, this.characters, (file) =>
          this.#tilesOf(file, path, `tileset ${showPath(path)}`),
        ),
      );
    }
    return this.#tilesets.get(path)!;
  }

  #tilesOf(raw: unknown, path: string, label: string): (id: number) => Tile {
    const set = field('tileset', tileset, raw);
    const entries = new Map(set.tiles?.map((entry) => [entry.id, entry]));
    const scope = this.scopeOf(path, []);
    const tiles = new Map<number, Tile>();
    const placeOf = ({ id }: TileEntry): string => `fromTiled: ${label}, a collision shape of tile ${id}`;
    const tileFrom = (entry: TileEntry): Tile => ({
      tileset: set,
      place: placeOf(entry),
      class: entry.class || entry.type || '',
      properties: {
        ...field('tileproperties', optional(properties), set.tileproperties?.[entry.id]),
        ...entry.properties,
      },
      size: [entry.width || entry.imagewidth || set.tilewidth, entry.height || entry.imageheight || set.tileheight],
      shapes: once(() =>
        (entry.objectgroup?.objects ?? []).map((shape) => at(placeOf(entry), () => this.resolve(shape, scope))),
      ),
    });
    const plain = tileFrom({ id: -1 });
    return (id) => {
      if (!entries.has(id) && !set.tileproperties?.[id]) return plain;
      if (!tiles.has(id)) tiles.set(id, tileFrom(entries.get(id) ?? { id }));
      return tiles.get(id)!;
    };
  }
}
