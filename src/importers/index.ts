/** Readers for the files that games already have. They are synchronous and run in browsers. */
export { fromAseprite } from './aseprite/from-aseprite';
export type { AsepriteClipOptions, AsepriteHitbox, AsepriteOptions } from './aseprite/options';
export type { FileContents } from './input/text';
export { fromTiled } from './tiled/from-tiled';
export type { TiledData } from './tiled/level';
export type { TiledMapping, TiledOptions, TiledRole } from './tiled/options';
export { parseContent, type Content } from './content/parse-content';
export { formatClips, parseClips } from './clips/clip-files';
export type { ParseClipsOptions } from './clips/options';
