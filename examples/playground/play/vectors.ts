import type { Dimensions, Shape, Vec } from 'rx-combat';

/** The vector that has these parts on these axes, and 0 on the rest. */
export function alongAxes(dimensions: Dimensions, axes: readonly number[], parts: readonly number[]): Vec {
  const on = (axis: number): number => parts[axes.indexOf(axis)] ?? 0;
  if (dimensions === 2) return [on(0), on(1)];
  return dimensions === 3 ? [on(0), on(1), on(2)] : [on(0), on(1), on(2), on(3)];
}

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

export const norm = (vector: readonly number[] = []): number => Math.hypot(...vector);

/** How far a shape extends from its origin. A plane or a mesh counts for nothing. */
export function extentOf(shape: Shape): number {
  switch (shape.type) {
    case 'sphere':
      return shape.radius;
    case 'box':
      return norm(shape.size) / 2;
    case 'capsule':
      return 'from' in shape ? Math.max(norm(shape.from), norm(shape.to)) + shape.radius : shape.height / 2;
    case 'polygon':
    case 'hull':
      return Math.max(...shape.points.map(norm));
    case 'cone':
      return shape.range;
    case 'cylinder':
      return norm([shape.radius, shape.height / 2]);
    case 'plane':
    case 'mesh':
      return 0;
  }
}
