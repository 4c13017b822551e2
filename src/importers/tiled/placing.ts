/** Where Tiled draws an object, and where it draws a tile and so the tile's collision shapes. */
import { at } from '../input/faults';
import { apply, inTurn, linear, moving, scaling, swapping, turning, type Affine, type Pair } from './affine';
import { bodiesOf, type Body, type Precision } from './bodies';
import { isometricProjection, type Grid } from './grid';
import type { Resolved, Tile } from './library';
import { ALIGNMENTS, type MapObject } from './model';

const FLIPPED_X = 0x80000000;
const FLIPPED_Y = 0x40000000;
/** In a hexagonal map this turns the tile 60° instead. */
const FLIPPED_DIAGONALLY = 0x20000000;
const TURNED_120 = 0x10000000;

/** One of a tile's collision shapes, placed. */
export interface Part {
  readonly source: Resolved;
  readonly body: Body;
}

/** From an object's own space to the screen. It turns on the screen, after `flatten` has laid it on the grid. */
export function frameOf(object: MapObject, projection: Affine, flatten: Affine = linear(projection)): Affine {
  const { x = 0, y = 0, rotation = 0 } = object;
  return inTurn(flatten, turning(rotation), moving(...apply(projection, x, y)));
}

/** From a tile's image to a box of this size whose top left is the origin. */
export function tileFrame(tile: Tile, gid: number, [width, height]: Pair, grid: Grid): Affine {
  const { tileoffset, fillmode } = tile.tileset;
  let [scaleX, scaleY] = [width / tile.size[0], height / tile.size[1]];
  if (fillmode === 'preserve-aspect-fit') scaleX = scaleY = Math.min(scaleX, scaleY);
  const flip = scaling(gid & FLIPPED_X ? -1 : 1, gid & FLIPPED_Y ? -1 : 1);
  let turn = inTurn(flip, moving(width / 2, height / 2));
  if (grid.orientation === 'hexagonal') {
    const degrees = (gid & FLIPPED_DIAGONALLY ? 60 : 0) + (gid & TURNED_120 ? 120 : 0);
    turn = inTurn(flip, turning(degrees), moving(width / 2, height / 2));
  } else if (gid & FLIPPED_DIAGONALLY) {
    // Its sides change places, and it still stands on the bottom left.
    turn = inTurn(swapping(), flip, moving(height / 2, height - width / 2));
  }
  const offset = moving((tileoffset?.x ?? 0) * scaleX, (tileoffset?.y ?? 0) * scaleY);
  return inTurn(moving(-tile.size[0] / 2, -tile.size[1] / 2), scaling(scaleX, scaleY), turn, offset);
}

/** From the image of an object's tile to the screen. */
export function tileObjectFrame(object: MapObject, tile: Tile, grid: Grid): Affine {
  const { objectalignment = 'unspecified' } = tile.tileset;
  const usual = grid.orientation === 'isometric' ? 'bottom' : 'bottomleft';
  const [alignX, alignY] = ALIGNMENTS[objectalignment === 'unspecified' ? usual : objectalignment];
  const [width, height] = [object.width || tile.size[0], object.height || tile.size[1]];
  const upright = inTurn(
    tileFrame(tile, object.gid!, [width, height], grid),
    moving(-alignX * width, -alignY * height),
  );
  return frameOf(object, grid.projection, upright);
}

/** A tile's collision shapes, given the map from its image to the screen. */
export function partsOf(tile: Tile, frame: Affine, precision: Precision): Part[] {
  const { grid } = tile.tileset;
  // A tileset with an isometric grid has its shapes drawn on one cell of that grid, at the foot of the image.
  const projection =
    grid?.orientation === 'isometric'
      ? inTurn(
          isometricProjection(grid.width, grid.height, Math.floor(grid.width / 2)),
          moving(0, tile.size[1] - grid.height),
        )
      : moving(0, 0);
  return tile.shapes().flatMap((source) =>
    at(tile.place, () => bodiesOf(source.object, inTurn(frameOf(source.object, projection), frame), precision)).map(
      (body) => ({
        source,
        body,
      }),
    ),
  );
}
