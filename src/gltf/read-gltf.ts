import { name, parse, parseArgument, Problem } from '../check';
import { at } from '../importers/input/faults';
import type { Clip } from '../world/model/clip';
import { bakeClip } from './clip';
import { buildLevel, type GltfLevel } from './level';
import { clipOptions, gltfOptions, levelOptions } from './options';
import type { GltfClipOptions, GltfLevelOptions, GltfOptions } from './options';
import { sourceOf } from './source';

/** A glTF file that has been read. What it makes is plain JSON, with the same bits on every JavaScript engine. */
export interface GltfFile {
  /** The names of its animations, in the file's order. A nameless one is `animation_` and its index. */
  readonly animations: readonly string[];
  /** The names of its nodes, in the file's order. Any of them can carry a hitbox. */
  readonly bones: readonly string[];
  /**
   * Makes a static entity of each mesh in the default scene, in the file's axes and with its scale baked in.
   * A trigger, or a body that is neither static nor kinematic, gets the convex hull of its mesh.
   */
  level(options?: GltfLevelOptions): GltfLevel;
  /**
   * Makes a clip of an animation, with hitboxes and hurtboxes that follow its bones. An entity that faces +z stands as
   * the model was made. The file's times are rounded to microseconds.
   */
  clip(animation: string, options?: GltfClipOptions): Clip<3>;
}

/**
 * Reads a `.glb` or a `.gltf`, for its level geometry and its animations. It needs the package `@gltf-transform/core`.
 *
 * @example
 * ```ts
 * const { entities, meshes } = (await readGltf(bytes)).level();
 * const world = createWorld({ dimensions: 3, entities, meshes });
 * ```
 */
export async function readGltf(file: Uint8Array | ArrayBuffer | string, options: GltfOptions = {}): Promise<GltfFile> {
  const source = await sourceOf(file, parse('readGltf', gltfOptions, options)).catch((error: unknown) => {
    throw error instanceof Problem ? error.toError('readGltf') : error;
  });
  return {
    animations: Object.freeze([...source.animationNames]),
    bones: Object.freeze(source.tree.nodes.flatMap((node) => node.name || [])),
    level: (options = {}) => at('level', () => buildLevel(source, levelOptions(options, { dimensions: 3 }))),
    clip: (animation, options = {}) => {
      parseArgument('clip', 'animation', name, animation);
      return at('clip', () => bakeClip(source, animation, clipOptions(options, { dimensions: 3 })));
    },
  };
}
