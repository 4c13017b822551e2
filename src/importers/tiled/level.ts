/** Gathers the entities of a map, and holds what its layers share while they are read. */
import type { Json } from '../../check';
import { shape as shapeParser, type Shape } from '../../geometry/shapes';
import { vector, type Vec } from '../../geometry/vector';
import type { EntityDefinition } from '../../world';
import { bodyProblem } from '../../world/model/body';
import { Budget } from '../input/budget';
import { field } from '../input/faults';
import { UniqueNames } from '../input/unique';
import type { Pair } from './affine';
import type { Body, Precision } from './bodies';
import type { Bounds } from './bounds';
import type { Grid } from './grid';
import type { Library, Scope } from './library';
import type { TiledOptions } from './options';
import { Repairs } from './repair';
import type { Described, Verdict } from './roles';

/** The `data` of an entity from a Tiled map. */
export interface TiledData {
  readonly tiled: {
    /** The object's id. A body made of a tile layer's cells has none. */
    readonly id?: number;
    readonly role: 'solid' | 'trigger' | 'spawn';
    readonly name: string;
    readonly class: string;
    /** The name of its layer. */
    readonly layer: string;
    /** False if it, its layer or a group round that is hidden in the editor. */
    readonly visible: boolean;
    /** Left, top, right and bottom of the whole object as the editor draws it, in world units. */
    readonly bounds: readonly [left: number, top: number, right: number, bottom: number];
    /** Custom properties by name, inherited ones included. */
    readonly properties: Readonly<Record<string, Json>>;
    /** What a text object says. */
    readonly text?: string;
  };
}

/** A layer, with what it inherits from the groups round it. */
export interface Setting {
  readonly name: string;
  readonly offset: Pair;
  readonly visible: boolean;
  readonly verdict: Verdict;
  readonly properties: Described['properties'];
}

/** All about an entity but its body. */
export interface Identity extends Described {
  readonly role: TiledData['tiled']['role'];
  readonly fields: Verdict['fields'];
  readonly id?: number;
  readonly name?: string;
  readonly visible?: boolean;
  readonly text?: string;
  readonly bounds?: Bounds;
  readonly facing?: Pair;
}

const MAX_ENTITIES = 250_000;
const MAX_CORNERS = 4_000_000;
const MAX_CELLS = 16 * 1024 * 1024;
const MAX_TILES = 250_000;
const MAX_ROWS = 500_000;

const SPLIT = 'Split the map.';

function scaled(shape: Shape<2>, scale: number): Shape<2> {
  const grow = ([x, y]: Vec<2>): Vec<2> => [x * scale, y * scale];
  if (shape.type === 'box') return { ...shape, size: grow(shape.size) };
  if (shape.type === 'polygon') return { ...shape, points: shape.points.map(grow) };
  const round = shape as Extract<Shape<2>, { radius: number }>;
  const ends = 'from' in round && { from: grow(round.from), to: grow(round.to) };
  return { ...round, radius: round.radius * scale, ...ends };
}

export class Level {
  readonly entities: EntityDefinition<2, TiledData>[] = [];
  readonly precision: Precision;
  /** Four bytes each, so this is also the limit on decompressed data. */
  readonly cells = new Budget(MAX_CELLS, 'cells', SPLIT);
  readonly cellShapes = new Budget(MAX_CELLS, 'collision shapes in cells', SPLIT);
  readonly tiles = new Budget(MAX_TILES, 'different tiles, counted for each layer', SPLIT);
  readonly rows = new Budget(MAX_ROWS, 'separate rows of solid cells', SPLIT);
  readonly #corners = new Budget(MAX_CORNERS, 'corners of shapes', SPLIT);
  /** Spent before `add`, so that a layer with too many is refused before any is built. */
  readonly count = new Budget(MAX_ENTITIES, 'entities', SPLIT);
  readonly #ids = new UniqueNames();
  /** The cells of one tile share its shapes, which are checked once. */
  readonly #checked = new WeakMap<Shape<2>, Shape<2>>();

  constructor(
    readonly grid: Grid,
    readonly library: Library,
    readonly scope: Scope,
    readonly options: TiledOptions,
  ) {
    const { tolerance = 0.25, wallThickness = 1, scale = 1 } = options;
    this.precision = { tolerance, wallThickness, scale, repairs: new Repairs() };
  }

  /** Counts bodies that were built, whether or not they become entities. */
  charge(bodies: readonly Body[]): void {
    for (const { shape } of bodies) this.#corners.spend(shape?.type === 'polygon' ? shape.points.length : 1);
  }

  /** Adds an entity for a body, moved by `shift` as well as by its layer's offset. */
  add(label: string, body: Body, identity: Identity, layer: Setting, shift: Pair = [0, 0]): void {
    const { scale = 1, idPrefix = 'tiled:' } = this.options;
    const toWorld = (x: number, y: number): Vec<2> =>
      field('position', vector, [
        (x + shift[0] + layer.offset[0]) * scale,
        (y + shift[1] + layer.offset[1]) * scale,
      ]) as Vec<2>;
    const { id, name = '', text, facing, fields, properties } = identity;
    const [left, top, right, bottom] = identity.bounds ?? body.bounds;
    const role = body.shape ? identity.role : 'spawn';
    const tags = [...new Set([identity.class || [], fields?.tags ?? []].flat())];
    const tiled: TiledData['tiled'] = {
      ...(id !== undefined && { id }),
      role,
      name,
      class: identity.class,
      layer: layer.name,
      visible: layer.visible && identity.visible !== false,
      bounds: [...toWorld(left, top), ...toWorld(right, bottom)],
      properties,
      ...(text !== undefined && { text }),
    };
    const entity: EntityDefinition<2, TiledData> = {
      id: this.#ids.take(idPrefix + label),
      position: toWorld(...body.position),
      ...(role === 'spawn' ? facing && { facing } : { shape: this.#shapeOf(body.shape!, scale) }),
      ...(!(role === 'spawn' && fields?.shape) && { body: 'static' }),
      ...(role === 'trigger' && { trigger: true }),
      ...fields,
      ...(tags.length > 0 && { tags }),
      data: { tiled },
    };
    const problem = bodyProblem(entity);
    if (problem) throw problem;
    this.entities.push(entity);
  }

  #shapeOf(shape: Shape<2>, scale: number): Shape<2> {
    if (!this.#checked.has(shape))
      this.#checked.set(shape, field('shape', shapeParser, scaled(shape, scale)) as Shape<2>);
    return this.#checked.get(shape)!;
  }
}
