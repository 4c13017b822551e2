/** Where cells and objects are on the screen, in each of Tiled's orientations. All in pixels, with y down. */
import { mustBe } from '../../check';
import { fault } from '../input/faults';
import { apply, moving, type Affine, type Pair } from './affine';
import { filled, type Body } from './bodies';
import type { Bounds } from './bounds';
import type { TiledMap } from './model';

/** Numbers cells that are not rectangles, so that a rectangle of those numbers is one polygon. */
interface Lattice {
  coordinatesOf(column: number, row: number): Pair;
  /** Whether rows of cells can merge with each other. */
  readonly stacks: boolean;
  bodiesOver(block: Bounds): Body[];
}

export interface Grid {
  readonly orientation: TiledMap['orientation'];
  /** The size of the rectangle round a cell. */
  readonly width: number;
  readonly height: number;
  /** Takes an object's coordinates to the screen. */
  readonly projection: Affine;
  /** The top left of that rectangle, in which a tile of the grid's size is drawn. */
  readonly cornerOf: (column: number, row: number) => Pair;
  /** Missing when the cells are plain rectangles. */
  readonly lattice?: Lattice;
}

/** A longer row would be one large concave polygon, which a spatial index cannot narrow down. */
const MAX_HEXAGONS_IN_A_BODY = 16;

/** An isometric object's x and y run along the grid's axes, and both count `height` pixels to a cell. */
export function isometricProjection(width: number, height: number, originX: number): Affine {
  return [width / height / 2, 0.5, -width / height / 2, 0.5, originX, 0];
}

function parallelogram(map: Affine, [left, top, right, bottom]: Bounds): Body {
  return filled([apply(map, left, top), apply(map, right, top), apply(map, right, bottom), apply(map, left, bottom)]);
}

function diamonds(width: number, height: number, cornerOf: Grid['cornerOf']): Lattice {
  const [originX, originY] = cornerOf(0, 0);
  const toScreen: Affine = [width / 2, height / 2, -width / 2, height / 2, originX + width / 2, originY];
  return {
    stacks: true,
    coordinatesOf(column, row) {
      const [x, y] = cornerOf(column, row);
      const [across, down] = [(x - originX) / width, (y - originY) / height];
      return [Math.round(down + across), Math.round(down - across)];
    },
    bodiesOver: (block) => [parallelogram(toScreen, block)],
  };
}

/** Staggered and hexagonal maps. "Along" is the direction of the unbroken lines of cells, and "across" the other. */
function staggered(map: TiledMap): Grid {
  const { orientation } = map;
  const turned = (along: number, across: number): Pair => (map.staggeraxis === 'x' ? [across, along] : [along, across]);
  const [tileAlong, tileAcross] = turned(map.tilewidth, map.tileheight);
  const side = orientation === 'hexagonal' ? (map.hexsidelength ?? 0) : 0;
  if (side > tileAcross) throw mustBe(side, `no more than the tile's size, ${tileAcross}`).within('hexsidelength');
  // Tiled works in whole pixels, so an odd size loses one.
  const half = Math.floor(tileAlong / 2);
  const tip = Math.floor((tileAcross - side) / 2);
  if (half === 0 || tip + side === 0) throw mustBe(1, `2 or more in a ${orientation} map`).within('the tile size');
  const [width, height] = turned(2 * half, 2 * tip + side);

  const startOf = (place: number, line: number): Pair => {
    const isShifted = (line & 1) === (map.staggerindex === 'even' ? 0 : 1);
    return [(2 * place + Number(isShifted)) * half, line * (tip + side)];
  };
  const cornerOf: Grid['cornerOf'] = (column, row) => turned(...startOf(...turned(column, row)));

  const hexagons: Lattice = {
    stacks: false,
    coordinatesOf: turned,
    bodiesOver([first, line, end]) {
      const bodies: Body[] = [];
      for (let place = first; place < end; place += MAX_HEXAGONS_IN_A_BODY) {
        const [along, across] = startOf(place, line);
        const length = 2 * Math.min(MAX_HEXAGONS_IN_A_BODY, end - place) + 1;
        const zigzag = (valley: number, peak: number): Pair[] =>
          Array.from({ length }, (_, i) => turned(along + i * half, across + (i % 2 ? peak : valley)));
        bodies.push(filled([...zigzag(tip, 0), ...zigzag(tip + side, 2 * tip + side).reverse()]));
      }
      return bodies;
    },
  };
  const lattice = side > 0 ? hexagons : diamonds(width, height, cornerOf);
  return { orientation, width, height, projection: moving(0, 0), cornerOf, lattice };
}

/** A sheared grid. Cells and objects lean with it, while a tile's image stands upright on its cell's bottom left corner. */
function oblique({ orientation, tilewidth: width, tileheight: height, skewx = 0, skewy = 0 }: TiledMap): Grid {
  if (skewx * skewy === width * height) {
    throw fault(
      `the skew, ${skewx} by ${skewy},`,
      'flattens the map to a line. Change it in Map Properties.',
      RangeError,
    );
  }
  const toScreen: Affine = [width, skewy, skewx, height, 0, 0];
  return {
    orientation,
    width,
    height,
    projection: [1, skewy / width, skewx / height, 1, 0, 0],
    cornerOf: (column, row) => [column * width + (row + 1) * skewx, row * height + column * skewy],
    lattice: {
      stacks: true,
      coordinatesOf: (column, row) => [column, row],
      bodiesOver: (block) => [parallelogram(toScreen, block)],
    },
  };
}

export function gridOf(map: TiledMap): Grid {
  const { orientation, tilewidth: width, tileheight: height } = map;
  if (orientation === 'orthogonal') {
    return {
      orientation,
      width,
      height,
      projection: moving(0, 0),
      cornerOf: (column, row) => [column * width, row * height],
    };
  }
  if (orientation === 'oblique') return oblique(map);
  if (orientation !== 'isometric') return staggered(map);
  // The top corner of the first cell is placed so that the map's left corner is at x = 0.
  const originX = Math.floor(((map.height ?? 0) * width) / 2);
  const cornerOf: Grid['cornerOf'] = (column, row) => [
    originX + ((column - row - 1) * width) / 2,
    ((column + row) * height) / 2,
  ];
  const projection = isometricProjection(width, height, originX);
  return { orientation, width, height, projection, cornerOf, lattice: diamonds(width, height, cornerOf) };
}
