/** Pieces of 3D levels, in metres, with a floor at y = 0. */
import { box, createWorld, hull, type EntityDefinition, type Quaternion, type Vec } from 'rx-combat';

export const WALKER = { radius: 0.4, height: 1.8, stepHeight: 0.3 };
export const GRAVITY: Vec<3> = [0, -20, 0];
type Solid = EntityDefinition<3>;

/** A box between two corners. */
export function block(from: Vec<3>, to: Vec<3>, more: Solid = {}): Solid {
  const position = from.map((part, i) => (part + to[i]!) / 2) as unknown as Vec<3>;
  const size = from.map((part, i) => Math.abs(part - to[i]!)) as unknown as Vec<3>;
  return { body: 'static', position, shape: box(size), ...more };
}

export const floor = block([-20, -1, -20], [20, 0, 20]);

/** A wedge that rises along x from the floor at `from` to `height` at `to`, between two values of z. */
export function ramp(from: number, to: number, height: number, [near, far]: readonly [number, number]): Solid {
  const side = (z: number): Vec<3>[] => [
    [from, 0, z],
    [to, 0, z],
    [to, height, z],
  ];
  return { body: 'static', shape: hull([...side(near), ...side(far)]) };
}

export function turnedPoint([x, y, z]: Vec<3>, degrees: number): Vec<3> {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [x * cos + z * sin, y, z * cos - x * sin];
}

export const aboutY = (degrees: number): Quaternion => [
  0,
  Math.sin((degrees * Math.PI) / 360),
  0,
  Math.cos((degrees * Math.PI) / 360),
];

/** The same solids, all turned about the y axis. */
export const turned = (solids: Solid[], degrees: number): Solid[] =>
  solids.map((solid) => ({
    ...solid,
    position: turnedPoint(solid.position ?? [0, 0, 0], degrees),
    rotation: aboutY(degrees),
  }));

/** A wall across the whole floor at x = 0, with a doorway at z = 0. */
export const doorway = (width: number, height = 3): Solid[] => [
  block([-0.1, 0, width / 2], [0.1, height, 30]),
  block([-0.1, 0, -width / 2], [0.1, height, -30]),
];

export const snapshotOf = (entities: Solid[]) => createWorld({ dimensions: 3, gravity: GRAVITY, entities }).snapshot;

export const levelLength = (points: readonly Vec<3>[]): number =>
  points.slice(1).reduce((sum, [x, , z], i) => sum + Math.hypot(x - points[i]![0], z - points[i]![2]), 0);

/** A balcony at y = 3 over the origin, and a ramp up to it from x = 10. */
export const balcony = [floor, block([-2, 2.8, -2], [4, 3, 2]), ramp(10, 4, 3, [-1, 1])];

/** Two wide, from the origin to x = 10 and on to z = 10, with nothing beneath. */
export const bridge = [block([-1, -1, -1], [11, 0, 1]), block([9, -1, 1], [11, 0, 11])];
