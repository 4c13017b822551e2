/** Meshes and turns for tests. */
import { defineMesh } from '../../src';

/** A quaternion for a turn of some degrees about an axis. */
export function about(axis: number[], degrees: number): [number, number, number, number] {
  const half = (degrees * Math.PI) / 360;
  const [x, y, z] = axis.map((part) => (part / Math.hypot(...axis)) * Math.sin(half));
  return [x, y, z, Math.cos(half)];
}

/** Square cells about the origin, of two triangles each, with mixed winding and diagonals. */
export function grid(cells = 10, size = 1, heightAt = (_x: number, _z: number) => 0) {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (let i = 0; i <= cells; i++) {
    for (let j = 0; j <= cells; j++) {
      const [x, z] = [(i - cells / 2) * size, (j - cells / 2) * size];
      vertices.push(x, heightAt(x, z), z);
      if (i === cells || j === cells) continue;
      const a = i * (cells + 1) + j;
      const [b, c, d] = [a + 1, a + cells + 2, a + cells + 1];
      indices.push(...((i + 2 * j) % 3 ? [a, b, c, a, d, c] : [a, d, b, d, c, b]));
    }
  }
  return { vertices, indices };
}

/** 200 triangles at y = 0, from −5 to 5. */
export const floor = defineMesh(grid());

/** Triangles that share no vertices, from a flat list of their corners. */
export const soup = (vertices: number[]) => ({
  vertices,
  indices: Array.from({ length: vertices.length / 3 }, (_, i) => i),
});
