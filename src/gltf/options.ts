/** What a game passes to `readGltf`, `level` and `clip`. */
import { callable, dictionary, flag, having, interval, json, list, name, nonNegative, object, oneOf } from '../check';
import { optional, positive, text, type Fields, type Parser } from '../check';
import type { Shape } from '../geometry/shapes';
import { vector, type Vec } from '../geometry/vector';
import type { EntityDefinition } from '../world';
import { entityFields } from '../world/features/entity';
import type { Amount } from '../world/model/amount';
import type { Clip, HitboxWindow, HurtboxWindow } from '../world/model/clip';
import { hitboxFields } from '../world/model/hitbox';
import { hurtboxFields } from '../world/model/placement';

/** How {@link readGltf} gets at what a file does not hold as it is. */
export interface GltfOptions {
  /**
   * Supplies a buffer that is kept outside the file, such as `level.bin`. It is called once for each that is needed,
   * and never for an image. `path` is as the file gives it, unescaped, so check it if the file is a stranger's.
   */
  readonly read?: (
    path: string,
  ) => Uint8Array | ArrayBuffer | undefined | PromiseLike<Uint8Array | ArrayBuffer | undefined>;
  /** For a file compressed with meshopt: `MeshoptDecoder`, from `meshoptimizer` or three.js. */
  readonly meshopt?: {
    readonly ready?: PromiseLike<unknown>;
    decodeGltfBuffer(
      target: Uint8Array,
      count: number,
      size: number,
      source: Uint8Array,
      mode: string,
      filter?: string,
    ): void;
  };
  /**
   * For a file compressed with Draco: the result of `await createDecoderModule()`, from `draco3dgltf`. It also needs
   * the package `@gltf-transform/extensions`.
   */
  readonly draco?: object;
}

/** What a node becomes: a static solid, a static trigger, a point with no shape, or nothing. */
export type GltfRole = 'solid' | 'trigger' | 'spawn' | 'ignore';

/** A role, and fields for each entity that gets it. Give a spawn point a `shape` and it is a dynamic body instead. */
export interface GltfMapping extends Omit<EntityDefinition<3>, 'id' | 'position' | 'rotation' | 'data'> {
  /** Default: `'solid'` for a node with a mesh, and `'spawn'` for one with no mesh in it or beneath it. */
  readonly role?: GltfRole;
}

/** How {@link GltfFile.level} turns a scene into entities. */
export interface GltfLevelOptions {
  /**
   * What nodes become, by name. `Torch` also covers Blender's copies, such as `Torch.001`. A node with no mesh passes
   * its entry on to the meshes beneath it. A name that matches no node is an error.
   */
  readonly classes?: Readonly<Record<string, GltfRole | GltfMapping>>;
  /** Starts every id and the name of every mesh, so that several files can share a world. Default: `'gltf:'`. */
  readonly idPrefix?: string;
}

/** A shape on a bone, and when it is there. */
export interface BonePlacement {
  /** The name of any node, as the file spells it. Without one the shape is fixed to the entity, with +x forward. */
  readonly bone?: string;
  /** In the bone's axes. The bone's scale does not resize it. */
  readonly shape: Shape<3>;
  /** From the bone's origin, in its axes. Default: none. */
  readonly offset?: Vec<3>;
  /** In seconds. Default: 0. */
  readonly from?: number;
  /** In seconds. Default: the end of the clip. */
  readonly to?: number;
}

/** A hitbox that follows a bone. */
export interface GltfHitbox
  extends BonePlacement, Omit<HitboxWindow<3, Amount>, keyof BonePlacement | 'keys' | 'offsets'> {}

/** A hurtbox that follows a bone. */
export interface GltfHurtbox extends BonePlacement, Omit<HurtboxWindow<3>, keyof BonePlacement | 'keys' | 'offsets'> {}

/** How {@link GltfFile.clip} makes a clip of an animation. The fields that come from a clip are passed on. */
export interface GltfClipOptions extends Pick<Clip<3>, 'loop' | 'markers' | 'windows' | 'cancels' | 'motion' | 'data'> {
  /** Default: the animation's. */
  readonly name?: string;
  /** Cuts the animation short, or holds its last pose. Default: the time of its last key, and at least 0.001. */
  readonly duration?: number;
  /** Where the model's origin is, from the position of an entity that faces +z. Default: at that position. */
  readonly origin?: Vec<3>;
  readonly hitboxes?: readonly GltfHitbox[];
  readonly hurtboxes?: readonly GltfHurtbox[];
  /** A bone whose travel over the ground moves the entity, and no longer the shapes about it. Default: none. */
  readonly rootMotion?: string;
  /**
   * How far a shape may stray from its bone between keys. Less takes more keys. Default: 0.01, which is a centimetre,
   * or 0.001 for a bone that is animated with cubic splines.
   */
  readonly tolerance?: number;
}

export const gltfOptions: Parser<GltfOptions> = object<GltfOptions>({
  read: optional(callable()),
  meshopt: optional(having(['decodeGltfBuffer'], "meshoptimizer's MeshoptDecoder")),
  draco: optional(having(['Decoder'], 'the result of await createDecoderModule()')),
});

const role = oneOf('solid', 'trigger', 'spawn', 'ignore');
const { id, position, rotation, data, ...fields } = entityFields;
const mapping = object({ role: optional(role), ...fields }) as Parser<GltfMapping>;

export const levelOptions: Parser<GltfLevelOptions> = object<GltfLevelOptions>({
  classes: optional(dictionary((value, reading) => (typeof value === 'object' ? mapping : role)(value, reading))),
  idPrefix: optional(text),
});

function onBones<T>(fields: object): Parser<readonly T[] | undefined> {
  const { keys, offsets, ...own } = fields as Record<string, unknown>;
  const placement = { bone: optional(name), from: optional(nonNegative), to: optional(nonNegative) };
  return optional(list(object({ name, ...own, ...placement } as Fields<T>)));
}

/** The clip's own parser checks these. */
const passedOn = optional(json) as Parser<never>;

export const clipOptions: Parser<GltfClipOptions> = object<GltfClipOptions>({
  name: optional(name),
  duration: optional(interval),
  loop: optional(flag),
  origin: optional(vector as Parser<Vec<3>>),
  hitboxes: onBones(hitboxFields),
  hurtboxes: onBones(hurtboxFields),
  rootMotion: optional(name),
  tolerance: optional(positive),
  markers: passedOn,
  windows: passedOn,
  cancels: passedOn,
  motion: passedOn,
  data: passedOn,
});
