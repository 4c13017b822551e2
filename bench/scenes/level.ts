/**
 * A generated level, in metres with +y up: square rooms of tiled floor, joined by doorways in their walls. Each has
 * pillars, and in turn a mound, a ramp or stairs that lead to a platform. The default size has about 10,000 triangles.
 */
import type { Vec } from 'rx-combat';
import { seeded } from '../measure';

export const ROOM = 16;
const WALL = { height: 3, thickness: 0.4, doorway: 2.4 };
const PLATFORM = 1.5;

export interface Level {
  readonly vertices: number[];
  readonly indices: number[];
  /** It runs from 0 to this along x and z. */
  readonly side: number;
  /** A seeded place on open floor, at y = 0 and at least 0.6 from anything. All of them are joined. */
  spot(random: () => number): Vec<3>;
}

/** The lowest and the highest corner of the box round a mesh's vertices. */
export function boundsOf(vertices: Iterable<number>): [low: number[], high: number[]] {
  const axes = [0, 1, 2].map((axis) => [...vertices].filter((_, i) => i % 3 === axis));
  return [
    axes.map((all) => all.reduce((a, b) => Math.min(a, b))),
    axes.map((all) => all.reduce((a, b) => Math.max(a, b))),
  ];
}

/** @param rooms - Along each side. There are about 400 triangles to a room. */
export function generateLevel(rooms = 5): Level {
  const vertices: number[] = [];
  const indices: number[] = [];
  const known = new Map<string, number>();
  const random = seeded(17);

  function quad(...corners: Vec<3>[]): void {
    const [a, b, c, d] = corners.map((corner) => {
      // The peers hold 32 bits, and must get the very same level.
      const rounded = corner.map(Math.fround);
      const key = rounded.join();
      if (!known.has(key)) known.set(key, vertices.push(...rounded) / 3 - 1);
      return known.get(key)!;
    });
    indices.push(a!, b!, c!, a!, c!, d!);
  }

  /** Upright sides and a flat top, over an outline that runs anticlockwise from above. */
  function prism(outline: readonly Vec<2>[], top: number): void {
    outline.forEach(([x, z], i) => {
      const [nextX, nextZ] = outline[(i + 1) % outline.length]!;
      quad([x, 0, z], [nextX, 0, nextZ], [nextX, top, nextZ], [x, top, z]);
    });
    const lid = outline.map(([x, z]): Vec<3> => [x, top, z]);
    for (let i = 1; i + 2 < lid.length; i += 2) quad(lid[0]!, lid[i]!, lid[i + 1]!, lid[i + 2]!);
  }

  function block(x: number, z: number, width: number, depth: number, top: number): void {
    // prettier-ignore
    prism([[x, z], [x, z + depth], [x + width, z + depth], [x + width, z]], top);
  }

  function wall(x: number, z: number, isAlongX: boolean, hasDoorway: boolean): void {
    const { height, thickness, doorway } = WALL;
    const length = hasDoorway ? (ROOM - doorway) / 2 : ROOM;
    for (const from of hasDoorway ? [0, ROOM - length] : [0]) {
      if (isAlongX) block(x + from, z - thickness / 2, length, thickness, height);
      else block(x - thickness / 2, z + from, thickness, length, height);
    }
  }

  /** What stands in a room keeps between 3.5 and 12.5, so that a ring of open floor runs round it. */
  function room(x: number, z: number, kind: number): void {
    const cells = 11;
    const ground = (i: number, j: number): Vec<3> => {
      const rise = kind === 0 ? Math.max(0, 2.5 - Math.max(Math.abs(i - cells / 2), Math.abs(j - cells / 2))) : 0;
      return [x + (i * ROOM) / cells, rise * (0.45 + 0.1 * Math.sin(i * 3 + j * 5)), z + (j * ROOM) / cells];
    };
    for (let i = 0; i < cells; i++) {
      for (let j = 0; j < cells; j++) quad(ground(i, j), ground(i, j + 1), ground(i + 1, j + 1), ground(i + 1, j));
    }
    for (const corner of [0, 1, 2, 3]) {
      const [middleX, middleZ, turn] = [x + 4 + 8 * (corner & 1), z + 4 + 4 * (corner & 2), random()];
      const angles = Array.from({ length: 8 }, (_, i) => turn - (i * Math.PI) / 4);
      prism(
        angles.map((angle) => [middleX + 0.5 * Math.cos(angle), middleZ + 0.5 * Math.sin(angle)]),
        WALL.height,
      );
    }
    if (kind === 0) return;
    block(x + 8.5, z + 6, 3, 4, PLATFORM);
    if (kind === 2) for (let step = 1; step < 6; step++) block(x + 5.5 + step * 0.5, z + 7, 0.5, 2, step * 0.25);
    else quad([x + 4.5, 0, z + 7], [x + 4.5, 0, z + 9], [x + 8.5, PLATFORM, z + 9], [x + 8.5, PLATFORM, z + 7]);
  }

  for (let i = 0; i <= rooms; i++) {
    for (let j = 0; j < rooms; j++) {
      wall(i * ROOM, j * ROOM, false, i > 0 && i < rooms);
      wall(j * ROOM, i * ROOM, true, i > 0 && i < rooms);
      if (i < rooms) room(i * ROOM, j * ROOM, (i + j) % 3);
    }
  }

  function spot(next: () => number): Vec<3> {
    const [x, z] = [Math.floor(next() * rooms) * ROOM, Math.floor(next() * rooms) * ROOM];
    const [along, inset] = [0.9 + next() * (ROOM - 1.8), 0.9 + next() * 1.9];
    const across = next() < 0.5 ? inset : ROOM - inset;
    return next() < 0.5 ? [x + along, 0, z + across] : [x + across, 0, z + along];
  }
  return { vertices, indices, side: rooms * ROOM, spot };
}
