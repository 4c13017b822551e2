/** Turns the cells of a tile layer into bodies. Rectangles merge if they have the same role, class and properties. */
import { at, field } from '../input/faults';
import { inTurn, moving, type Pair } from './affine';
import { boxOver, pointAt, type Body } from './bodies';
import { gidsOf, isBlank } from './cells';
import type { Identity, Level, Setting } from './level';
import { Merger } from './merge';
import { chunk, tileIdOf, type Layer } from './model';
import { partsOf, tileFrame } from './placing';
import { over, verdictOn, type Described, type Verdict } from './roles';

/** The bodies of a layer that are alike in all but place. */
interface Kind {
  readonly identity: Identity;
  readonly boxes: Merger;
  /** Whole cells that are not rectangles, in the coordinates of the grid's lattice. */
  readonly cells: Merger;
}

/** Something that a tile puts in each of its cells: a body, from the cell's top left, or else the whole cell. */
interface Stamp {
  readonly kind: Kind;
  readonly body?: Body;
}

export class TileLayer {
  readonly #kinds = new Map<string, Kind>();
  readonly #stamps = new Map<number, readonly Stamp[]>();
  readonly #bodies: { body: Body; kind: Kind; corner?: Pair }[] = [];

  constructor(
    private readonly layer: Setting,
    private readonly level: Level,
    /** How an error in this layer begins. */
    private readonly place: string,
  ) {}

  read(raw: unknown, parsed: Layer, isInfinite: boolean): void {
    const chunks = parsed.chunks ?? [field('layer', chunk, raw)].filter((whole) => !(isInfinite && isBlank(whole)));
    for (const { width, height } of chunks) this.level.cells.spend(width * height);
    for (const one of chunks) {
      const { x = 0, y = 0, width } = one;
      const gids = gidsOf(one, parsed);
      for (let i = 0; i < gids.length; i++)
        if (tileIdOf(gids[i]!) !== 0) this.#fill(gids[i]!, x + (i % width), y + Math.floor(i / width));
    }
    const { lattice } = this.level.grid;
    for (const kind of this.#kinds.values()) {
      const { boxes, cells } = kind;
      // Each row of oneWay tiles is a ledge of its own.
      const stacks = !kind.identity.fields?.oneWay;
      const blocks = lattice
        ? cells.merged(stacks && lattice.stacks).flatMap((block) => lattice.bodiesOver(block))
        : [];
      for (const body of [...blocks, ...boxes.merged(stacks).map(boxOver)]) this.#keep(body, kind);
    }
    const label = `layer:${this.layer.name}`;
    for (const { body, kind, corner } of this.#bodies) this.level.add(label, body, kind.identity, this.layer, corner);
  }

  #keep(body: Body, kind: Kind, corner?: Pair): void {
    this.level.count.spend(1);
    this.#bodies.push({ body, kind, corner });
  }

  #fill(gid: number, column: number, row: number): void {
    const stamps = this.#stamps.get(gid) ?? at(`${this.place}, cell (${column}, ${row})`, () => this.#stampsOf(gid));
    if (stamps.length === 0) return;
    const { level } = this;
    level.cellShapes.spend(stamps.length);
    const corner = level.grid.cornerOf(column, row);
    const [x, y] = corner;
    for (const { kind, body } of stamps) {
      if (!body) {
        const [u, v] = level.grid.lattice!.coordinatesOf(column, row);
        kind.cells.add(u, v, u + 1, v + 1);
      } else if (body.shape?.type === 'box' && kind.identity.role !== 'spawn' && !kind.identity.fields?.shape) {
        const [left, top, right, bottom] = body.bounds;
        kind.boxes.add(x + left, y + top, x + right, y + bottom);
      } else this.#keep(body, kind, corner);
    }
  }

  #stampsOf(gid: number): readonly Stamp[] {
    const { grid, library, options, precision, scope } = this.level;
    this.level.tiles.spend(1);
    const tile = scope.tileOf(gid);
    const size: Pair = tile.tileset.tilerendersize === 'grid' ? [grid.width, grid.height] : tile.size;
    // A tile of any size stands on the bottom left of its cell.
    const parts = partsOf(tile, inTurn(tileFrame(tile, gid, size, grid), moving(0, grid.height - size[1])), precision);
    this.level.charge(parts.map(({ body }) => body));
    const verdict = over(verdictOn(tile, options), this.layer.verdict);

    const stamps: Stamp[] = [];
    const stamp = (described: Described, { role, fields }: Verdict, body?: Body): void => {
      if (role === undefined || role === 'ignore' || role === 'passable') return;
      if (role === 'solid' && this.layer.verdict.role === 'passable') return;
      const identity: Identity = {
        ...library.inherit(described, { class: '', properties: this.layer.properties }),
        role,
        fields,
      };
      const key = JSON.stringify(identity);
      const { rows } = this.level;
      if (!this.#kinds.has(key)) this.#kinds.set(key, { identity, boxes: new Merger(rows), cells: new Merger(rows) });
      stamps.push({ kind: this.#kinds.get(key)!, body });
    };
    const own = { class: tile.class, properties: tile.properties };
    const cell = boxOver([0, 0, grid.width, grid.height]);
    if (verdict.role === 'spawn') stamp(own, verdict, pointAt(cell.position));
    else if (verdict.role !== 'ignore') {
      if (!parts.some(({ body }) => body.shape))
        stamp(own, verdict, grid.lattice && !verdict.fields?.shape ? undefined : cell);
      for (const { body, source } of parts) {
        stamp(library.inherit(source, own), over(verdictOn(source, options), over(verdict, { role: 'solid' })), body);
      }
    }
    this.#stamps.set(gid, stamps);
    return stamps;
  }
}
