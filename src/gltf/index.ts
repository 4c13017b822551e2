/** Levels and animated hitboxes from glTF files. It runs in browsers and in Node. */
export type { GltfData, GltfLevel } from './level';
export type { BonePlacement, GltfClipOptions, GltfHitbox, GltfHurtbox } from './options';
export type { GltfLevelOptions, GltfMapping, GltfOptions, GltfRole } from './options';
export { readGltf, type GltfFile } from './read-gltf';
