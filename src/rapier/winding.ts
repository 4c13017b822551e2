/** Rapier smooths over the edge between two triangles only if they are wound the same way, which a mesh need not be. */

/** Indices for triangles that are given by their corners, 9 numbers each, with each wound as its neighbours are. */
export function windAlike(corners: Float32Array): Uint32Array {
  const count = corners.length / 3;
  const firstAt = new Map<string, number>();
  const indices = Uint32Array.from({ length: count }, (_, i) => {
    const place = corners.subarray(3 * i, 3 * i + 3).join();
    if (!firstAt.has(place)) firstAt.set(place, i);
    return firstAt.get(place)!;
  });
  // A side is a place in `indices`, and runs from that corner to the next of its triangle.
  const endOf = (side: number): number => indices[side % 3 === 2 ? side - 2 : side + 1]!;
  const edgeOf = (side: number): number =>
    Math.min(indices[side]!, endOf(side)) * count + Math.max(indices[side]!, endOf(side));
  const sidesOf = new Map<number, number[]>();
  for (let side = 0; side < count; side++) {
    if (!sidesOf.has(edgeOf(side))) sidesOf.set(edgeOf(side), []);
    sidesOf.get(edgeOf(side))!.push(side);
  }

  /** By a triangle's first side, whether it must be turned over. */
  const isReversed = new Map<number, boolean>();
  for (let seed = 0; seed < count; seed += 3) {
    if (isReversed.has(seed)) continue;
    isReversed.set(seed, false);
    const reached = [seed];
    for (const triangle of reached) {
      for (let side = triangle; side < triangle + 3; side++) {
        const sides = sidesOf.get(edgeOf(side))!;
        for (const other of sides.length === 2 ? sides : []) {
          const neighbour = other - (other % 3);
          if (isReversed.has(neighbour)) continue;
          // Two that are wound alike run along their edge in opposite directions.
          isReversed.set(neighbour, (indices[other] === indices[side]) !== isReversed.get(triangle));
          reached.push(neighbour);
        }
      }
    }
  }
  for (const [triangle, reverses] of isReversed) if (reverses) indices.subarray(triangle, triangle + 3).reverse();
  return indices;
}
