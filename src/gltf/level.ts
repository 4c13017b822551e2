/** Makes entities and meshes of a file's default scene. */
import { mat4, quat } from 'gl-matrix';
import { getOwn, json, parseAt, setOwn, type Json, type Parser } from '../check';
import { defineMesh, mesh, type Mesh } from '../geometry';
import { shape as shapeParser, type Shape } from '../geometry/shapes';
import { Budget } from '../importers/input/budget';
import { at, fault } from '../importers/input/faults';
import { UniqueNames } from '../importers/input/unique';
import type { EntityDefinition } from '../world';
import { entityDefinition } from '../world/features/entity';
import { EXPORT_AGAIN } from './container';
import type { Node } from './model';
import { unknownIn } from './names';
import type { GltfLevelOptions, GltfMapping } from './options';
import type { Source } from './source';
import { surfaceOf } from './surface';
import {
  column,
  compose,
  elementAt,
  identity,
  orientationOf,
  rounded,
  times,
  triple,
  turn,
  unturned,
} from './transform';
import type { Matrix, Quaternion } from './transform';

/** The `data` of an entity from a glTF file. */
export interface GltfData {
  readonly gltf: {
    /** The index of its node. */
    readonly node: number;
    readonly name: string;
    readonly role: 'solid' | 'trigger' | 'spawn';
    /** The node's `extras`, which is where Blender puts custom properties. */
    readonly extras?: Json;
  };
}

/** A scene, ready for `createWorld`. */
export interface GltfLevel {
  readonly entities: EntityDefinition<3, GltfData>[];
  /** After a trip through JSON, pass each through `defineMesh` again. */
  readonly meshes: Record<string, Mesh>;
}

const MAX_TRIANGLES = 2_000_000;
const MAX_ENTITIES = 250_000;
const SIMPLIFY = "Export a simpler model for collisions, or give its details the class 'ignore'.";

/** The entry of `classes` that applies to a node. */
interface Class extends GltfMapping {
  readonly className?: string;
}

/** A node's name, and then that name without the number that Blender gives a copy. */
const classNamesOf = ({ name }: Node): string[] => (name ? [name, name.replace(/\.\d{3,}$/, '')] : []);

/** What is left of a matrix without its translation and rotation. It is rounded, so that turned copies agree on it. */
function stretchOf(matrix: Matrix, rotation: Quaternion): Matrix {
  const back = mat4.fromQuat(identity(), quat.conjugate(unturned(), rotation)) as Matrix;
  const linear = times(back, matrix).slice(0, 12);
  const noise = 1e-12 * Math.max(...linear.map(Math.abs));
  return [...linear.map((value) => (Math.abs(value) < noise ? 0 : Math.fround(value))), 0, 0, 0, 1];
}

class LevelBuilder {
  readonly level: GltfLevel = { entities: [], meshes: {} };
  /** The names of the nodes so far. */
  readonly names = new Set<string>();
  readonly #ids = new UniqueNames();
  readonly #shapes = new Map<string, Shape<3> | undefined>();
  readonly #count = new Budget(MAX_ENTITIES, 'entities', SIMPLIFY);
  readonly #budgets = {
    triangles: new Budget(MAX_TRIANGLES, 'triangles', SIMPLIFY),
    work: new Budget(5 * MAX_TRIANGLES, 'triangles, counted for each morph target and set of joints', SIMPLIFY),
  };

  constructor(
    private readonly source: Source,
    private readonly options: GltfLevelOptions,
  ) {}

  /** Adds a node and those beneath it, and says whether any has a mesh. */
  visit(index: number, parent: Class, group: Class): boolean {
    const { tree } = this.source;
    const node = tree.nodes[index]!;
    const own = this.#classOf(node);
    // Optimisers move a mesh into a nameless child, which is still the same thing.
    const inherited = node.name ? group : parent;
    const applied = { ...inherited, ...own };
    const isGroup = node.mesh === undefined;
    const place = `level: ${tree.describe(index)}`;
    if (!isGroup) at(place, () => this.#add(index, applied));
    // A spawn point stands for all that is beneath it, such as a model that shows who starts there.
    const below: Class = applied.role === 'spawn' ? { role: 'ignore' } : applied;
    const meshes = (node.children ?? []).filter((child) => this.visit(child, below, isGroup ? below : group));
    if (isGroup && own && (applied.role === 'spawn' || meshes.length === 0)) at(place, () => this.#add(index, applied));
    return !isGroup || meshes.length > 0;
  }

  #classOf(node: Node): Class | undefined {
    const names = classNamesOf(node);
    for (const name of names) this.names.add(name);
    for (const className of names) {
      const entry = getOwn(this.options.classes ?? {}, className);
      if (entry) return { ...(typeof entry === 'string' ? { role: entry } : entry), className };
    }
    return undefined;
  }

  #add(index: number, { role: given, className, ...fields }: Class): void {
    const node = this.source.tree.nodes[index]!;
    const { name = '', extras } = node;
    const role = given ?? (fields.trigger ? 'trigger' : node.mesh === undefined ? 'spawn' : 'solid');
    if (role === 'ignore') return;
    if (role !== 'spawn' && node.mesh === undefined && !fields.shape)
      throw fault('it', `has no mesh, so it cannot be a ${role}. Give its class a shape.`);
    const tags = [...new Set([className ?? [], fields.tags ?? []].flat())];
    const data = { gltf: { node: index, name, role, extras: extras as Json } };
    const { idPrefix = 'gltf:' } = this.options;
    for (const matrix of this.#placesOf(index, role !== 'spawn' && !fields.shape)) {
      const id = this.#ids.take(idPrefix + (name || `node${index}`));
      const { rotation } = orientationOf(matrix);
      const isConvex =
        role === 'trigger' || (fields.body !== undefined && !['static', 'kinematic'].includes(fields.body));
      const shape =
        role === 'spawn' ? undefined : (fields.shape ?? this.#shapeOf(node, stretchOf(matrix, rotation), isConvex, id));
      if (role !== 'spawn' && !shape) continue;
      const entity = {
        id,
        position: column(matrix, 3),
        ...(role === 'spawn'
          ? { facing: turn([0, 0, 1], rotation).map((part) => rounded(part, 1e6)) }
          : { shape, rotation: rotation[3] === 1 ? undefined : rotation.map((part) => part + 0) }),
        ...(!(role === 'spawn' && fields.shape) && { body: 'static' }),
        ...(role === 'trigger' && { trigger: true }),
        ...fields,
        ...(tags.length > 0 && { tags }),
        data: parseAt('extras', json, data, { dimensions: 3 }),
      };
      this.level.entities.push((entityDefinition as Parser<EntityDefinition<3, GltfData>>)(entity, { dimensions: 3 }));
    }
  }

  /** From the axes of each copy of a node to the file's. */
  #placesOf(index: number, usesMesh: boolean): Matrix[] {
    const { tree, values } = this.source;
    const { skin, extensions } = tree.nodes[index]!;
    // A skinned mesh goes where its joints are, whatever its own node says.
    const matrix = usesMesh && skin !== undefined ? identity() : tree.matrixOf(index);
    const { TRANSLATION, ROTATION, SCALE } = extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
    const parts = [
      [TRANSLATION, triple()],
      [ROTATION, unturned()],
      [SCALE, [1, 1, 1]],
    ] as [number | undefined, number[]][];
    const counts = new Set(
      parts.flatMap(([accessor, { length }]) => (accessor === undefined ? [] : values(accessor).length / length)),
    );
    if (counts.size > 1) throw fault('its instances', `have attributes of different lengths. ${EXPORT_AGAIN}`);
    const [count] = counts;
    this.#count.spend(count ?? 1);
    if (count === undefined) return [matrix];
    return Array.from({ length: count }, (_, i) => {
      const [translation, rotation, scale] = parts.map(([accessor, none]) =>
        accessor === undefined ? none : elementAt(values(accessor), i, none.length),
      );
      return times(matrix, compose({ translation: translation!, rotation: rotation!, scale: scale! }));
    });
  }

  /** Nodes that differ only in position and rotation share one shape. One with no triangles has none. */
  #shapeOf(node: Node, stretch: Matrix, isConvex: boolean, name: string): Shape<3> | undefined {
    const key = [node.mesh, node.skin, node.weights, isConvex, stretch].join(' ');
    if (this.#shapes.has(key)) return this.#shapes.get(key);
    const { vertices, indices } = surfaceOf(node, stretch, this.source, this.#budgets);
    let shape: Shape<3> | undefined;
    if (indices.length > 0 && isConvex) {
      const points = Array.from({ length: vertices.length / 3 }, (_, i) => elementAt(vertices, i, 3));
      shape = parseAt('its hull', shapeParser, { type: 'hull', points }, { dimensions: 3 }) as Shape<3>;
    } else if (indices.length > 0) {
      setOwn(this.level.meshes, name, defineMesh({ vertices, indices }));
      shape = mesh(name);
    }
    this.#shapes.set(key, shape);
    return shape;
  }
}

export function buildLevel(source: Source, options: GltfLevelOptions): GltfLevel {
  const builder = new LevelBuilder(source, options);
  const listed = new Set(source.model.scene ?? source.tree.roots());
  // Some exporters list children in the scene as well as their roots.
  for (const node of listed) {
    if (source.tree.chain(node).find((link) => listed.has(link)) === node) builder.visit(node, {}, {});
  }
  const stray = Object.keys(options.classes ?? {}).find((name) => !builder.names.has(name));
  if (stray !== undefined) throw unknownIn(stray, [...builder.names], "the scene's nodes").within('a key of classes');
  return builder.level;
}
