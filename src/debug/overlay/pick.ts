import { parseArgument } from '../../check';
import type { Snapshot } from '../../world';
import { aSnapshot } from '../parsers';
import type { Size } from '../screen';
import { Bounds } from './bounds';
import { along, figureOf, type Figure, type Point } from './figures';
import { meshLines } from './mesh';
import { fromScreen, viewParser, type View } from './view';

/** How many CSS pixels a pointer may miss by. */
const SLACK = 6;

const minus = (a: Point, b: Point): Point => along(a, b, -1);
const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
const distance = (a: Point, b: Point): number => Math.hypot(...minus(a, b));

function toSegment(point: Point, from: Point, to: Point): number {
  const edge = minus(to, from);
  const share = dot(minus(point, from), edge) / dot(edge, edge) || 0;
  return distance(point, along(from, edge, Math.max(0, Math.min(1, share))));
}

function toPolygon(point: Point, corners: readonly Point[]): number {
  const [x, y] = point;
  const edges = corners.map((corner, i) => [corners.at(i - 1)!, corner] as const);
  const crossed = edges.filter(
    ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax),
  );
  return crossed.length % 2 === 1 ? 0 : Math.min(...edges.map(([from, to]) => toSegment(point, from, to)));
}

/** How far outside a figure a point is: 0 or less inside it. */
function gap(point: Point, figure: Figure): number {
  switch (figure.type) {
    case 'point':
      return distance(point, figure.center);
    case 'circle':
      return distance(point, figure.center) - figure.radius;
    case 'capsule':
      return toSegment(point, figure.from, figure.to) - figure.radius;
    case 'polygon':
      return toPolygon(point, figure.points);
    case 'halfPlane':
      return dot(minus(point, figure.point), figure.normal);
    case 'sector': {
      const { center, radius, startAngle, endAngle } = figure;
      const [x, y] = minus(point, center);
      const isWithin =
        Math.cos(Math.atan2(y, x) - (startAngle + endAngle) / 2) >= Math.cos((endAngle - startAngle) / 2);
      return isWithin ? distance(point, center) - radius : distance(point, center);
    }
  }
}

/** The id of the entity drawn at a CSS pixel, or within a few of it. Of several it is the smallest, then the nearest. */
export function entityAt(snapshot: Snapshot, view: View, size: Size, pixel: Point): string | undefined {
  const { dimensions, up } = parseArgument('entityAt', 'snapshot', aSnapshot, snapshot);
  const { axes, zoom } = parseArgument('entityAt', 'view', viewParser, view, dimensions);
  const point = fromScreen(view, size, pixel);
  const near = snapshot.entities().flatMap((entity) => {
    if (meshLines(snapshot, entity, axes).some((line) => toSegment(point, ...line) * zoom <= SLACK)) {
      return { id: entity.id, away: 0, extent: Number.MAX_VALUE };
    }
    const figure = figureOf(entity, up, axes);
    const away = figure ? gap(point, figure) : Infinity;
    if (!figure || away * zoom > SLACK) return [];
    const { width, height } = new Bounds().add(figure);
    // In whole pixels, so that rounding cannot make one of two like bodies the smaller.
    const extent = figure.type === 'halfPlane' ? Number.MAX_VALUE : Math.round((width + height) * zoom);
    return { id: entity.id, away, extent };
  });
  return near.sort((a, b) => a.extent - b.extent || a.away - b.away)[0]?.id;
}
