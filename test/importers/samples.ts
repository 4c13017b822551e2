import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Real exports. Each has a licence of its own, so they are kept beside the repository; without them their tests skip. */
const folder = fileURLToPath(new URL('../../../shared/samples/', import.meta.url));

export const hasSamples = existsSync(folder);

export const samplePath = (path: string) => folder + path;

export const sample = (path: string) => readFileSync(samplePath(path), 'utf8');

export const SHEETS = [
  'atlas',
  'beetle',
  'complex',
  'flixel-player',
  'made-swordsman',
  'monogame-player',
  'trimmed',
].map((name) => `aseprite/${name}.json`);

export const MAPS = {
  complexJson: 'tiled/complex/orthogonal-complex.tmj',
  complexXml: 'tiled/complex/orthogonal-complex.tmx',
  infinite: 'tiled/infinite/orthogonal-infinite.tmx',
  objects: 'tiled/objects/tmx/objects.tmx',
  platformer: 'tiled/platformer/ultimate_test_v1.9.json',
  templates: 'tiled/templates/map.json',
  gzip: 'tiled/rs-tiled/tiled_base64_gzip.tmx',
  zstandard: 'tiled/rs-tiled/tiled_base64_zstandard.tmx',
  capsule: 'tiled/rs-tiled/tiled_object_capsule.tmx',
  made: 'tiled/made/offsets.tmj',
};
