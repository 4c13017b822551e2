/** A file once it is checked and decoded, which levels and clips are made from. */
import { decodeAccessors, type Values } from './accessors';
import { open } from './container';
import { modelOf, type Model } from './model';
import type { GltfOptions } from './options';
import { Tree } from './tree';

export interface Source {
  readonly model: Model;
  readonly tree: Tree;
  readonly values: Values;
  readonly animationNames: readonly string[];
}

export async function sourceOf(file: unknown, options: GltfOptions): Promise<Source> {
  const container = open(file);
  const model = modelOf(container.json);
  const tree = new Tree(model.nodes);
  // three.js gives a nameless animation the same name.
  const animationNames = model.animations.map(({ name }, index) => name || `animation_${index}`);
  return { model, tree, animationNames, values: await decodeAccessors(container, model, options) };
}
