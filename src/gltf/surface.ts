/** The triangles of a node's mesh as it is shown when no animation plays: with its morph weights, on its skin's joints. */
import { vec3 } from 'gl-matrix';
import { MAX_MAGNITUDE } from '../check';
import { withArea } from '../geometry/mesh/surface';
import type { Budget } from '../importers/input/budget';
import { fault } from '../importers/input/faults';
import { EXPORT_AGAIN } from './container';
import type { Node, Primitive } from './model';
import type { Source } from './source';
import { elementAt, identity, times, triple, type Matrix, type Triple } from './transform';

export interface Surface {
  readonly vertices: Float64Array;
  readonly indices: Uint32Array;
}

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

const moved = (point: Triple, matrix: Matrix): Triple => vec3.transformMat4(triple(), point, matrix) as Triple;

/** For each joint of a skin, from the mesh's axes to the file's. */
function jointsOf(skin: number, { model, tree, values }: Source): Matrix[] {
  const { joints, inverseBindMatrices } = model.skins[skin]!;
  const inverses = inverseBindMatrices === undefined ? undefined : values(inverseBindMatrices);
  if (inverses && inverses.length < 16 * joints.length)
    throw fault(`skins[${skin}]`, `has fewer inverse bind matrices than joints. ${EXPORT_AGAIN}`);
  return joints.map((joint, i) => times(tree.matrixOf(joint), inverses ? elementAt(inverses, i, 16) : identity()));
}

/** Where each vertex of a primitive is, and how many terms that takes. */
function verticesOf(
  { attributes, targets = [] }: Primitive,
  weights: readonly number[],
  joints: readonly Matrix[] | undefined,
  { values }: Source,
): { at: (vertex: number) => Triple; terms: number } {
  const element = (accessor: number, vertex: number, size: number): number[] => {
    if (vertex >= 0 && Number.isInteger(vertex) && (vertex + 1) * size <= values(accessor).length)
      return elementAt(values(accessor), vertex, size);
    const count = values(accessor).length / size;
    throw fault('its mesh', `uses vertex ${vertex}, but accessors[${accessor}] has only ${count}. ${EXPORT_AGAIN}`);
  };
  const morphs = targets.flatMap(({ POSITION }, i) =>
    POSITION !== undefined && weights[i] ? [[POSITION, weights[i]] as const] : [],
  );
  const influences = Object.entries(joints ? attributes : {}).flatMap(([key, accessor]) => {
    const shares = key.startsWith('JOINTS') ? attributes[key.replace('JOINTS', 'WEIGHTS')] : undefined;
    return shares === undefined ? [] : [[accessor!, shares] as const];
  });
  const at = (vertex: number): Triple => {
    const point = element(attributes.POSITION!, vertex, 3) as Triple;
    for (const [accessor, weight] of morphs)
      vec3.scaleAndAdd(point, point, element(accessor, vertex, 3) as Triple, weight);
    const skinned = triple();
    let total = 0;
    for (const [which, shares] of influences) {
      const chosen = element(which, vertex, 4);
      element(shares, vertex, 4).forEach((share, i) => {
        if (share <= 0) return;
        const joint = joints![chosen[i]!];
        if (!joint)
          throw fault('its mesh', `uses joint ${chosen[i]}, but its skin has only ${joints!.length}. ${EXPORT_AGAIN}`);
        vec3.scaleAndAdd(skinned, skinned, moved(point, joint), share);
        total += share;
      });
    }
    return total > 0 ? (vec3.scale(skinned, skinned, 1 / total) as Triple) : point;
  };
  return { at, terms: 1 + morphs.length + influences.length };
}

/** Which entries of a primitive's list of vertices make its triangle number `i`. */
function cornersOf(mode: number, i: number): Triple {
  if (mode === FAN) return [0, i + 1, i + 2];
  return mode === STRIP ? [i, i + 1 + (i % 2), i + 2 - (i % 2)] : [3 * i, 3 * i + 1, 3 * i + 2];
}

/**
 * All of a node's triangles, moved by `matrix`. Exporters split a vertex for each normal and texture coordinate, and
 * here those are one again. Points, lines and triangles with no area are left out.
 */
export function surfaceOf(
  node: Node,
  matrix: Matrix,
  source: Source,
  budgets: { triangles: Budget; work: Budget },
): Surface {
  const { primitives, weights = [] } = source.model.meshes[node.mesh!]!;
  const joints = node.skin === undefined ? undefined : jointsOf(node.skin, source);
  budgets.work.spend(primitives.length + (joints?.length ?? 0));
  const lists = primitives.flatMap((primitive) => {
    const { attributes, indices, mode = TRIANGLES } = primitive;
    if (mode < TRIANGLES || attributes.POSITION === undefined) return [];
    const order = indices === undefined ? undefined : source.values(indices);
    const length = order?.length ?? source.values(attributes.POSITION).length / 3;
    const count = mode === TRIANGLES ? Math.floor(length / 3) : Math.max(0, length - 2);
    const { at, terms } = verticesOf(primitive, node.weights ?? weights, joints, source);
    budgets.triangles.spend(count);
    budgets.work.spend(count * terms + (primitive.targets?.length ?? 0));
    return [{ mode, order, count, at }];
  });

  const [vertices, indices]: [number[], number[]] = [[], []];
  const byPlace = new Map<string, number>();
  const weld = (point: Triple): number => {
    const key = point.join();
    if (!byPlace.has(key)) {
      byPlace.set(key, byPlace.size);
      if (!point.every((part) => Math.abs(part) <= MAX_MAGNITUDE))
        throw fault('its mesh', 'reaches further than 1e15. Check the scale of the node and its parents.', RangeError);
      vertices.push(...point);
    }
    return byPlace.get(key)!;
  };
  for (const { mode, order, count, at } of lists) {
    const welded = new Map<number, number>();
    for (let i = 0; i < count; i++) {
      for (const entry of cornersOf(mode, i)) {
        const vertex = order ? order[entry]! : entry;
        if (!welded.has(vertex)) welded.set(vertex, weld(moved(at(vertex), matrix)));
        indices.push(welded.get(vertex)!);
      }
    }
  }
  const places = Float64Array.from(vertices);
  return { vertices: places, indices: withArea(places, Uint32Array.from(indices)) };
}
