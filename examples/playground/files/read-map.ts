import { fromTiled } from 'rx-combat/importers';
import type { Scene } from '../../scene';
import { levelFor } from '../sandbox/level';
import { count } from '../ui/text';
import type { Dropped } from './identify';

/** Every one is looked at on every frame, in view or not. */
export const MOST_ENTITIES = 10_000;
const USUAL_TILE_SIZE = 16;

const baseName = (path: string): string => path.split(/[/\\]/).at(-1)!;

/** A browser tells no folders, so a map's tilesets and templates are found among `others` by name alone. */
export function readMap(map: Dropped, others: readonly Dropped[]): { scene: Scene; entities: number } {
  const missing: string[] = [];
  const read = (path: string): Uint8Array | undefined => {
    const found = others.find(({ name }) => name.toLowerCase() === baseName(path).toLowerCase());
    if (!found) missing.push(baseName(path));
    return found?.bytes;
  };
  let level;
  try {
    level = fromTiled(map.bytes, { read });
  } catch (cause) {
    if (missing.length === 0) throw cause;
    throw new Error(`It needs “${missing[0]}”. Drop the map together with its tilesets and templates.`, { cause });
  }
  if (level.length === 0) {
    throw new Error('It has no objects and no solid tiles. Add an object layer, or name a tile layer “Walls”.');
  }
  if (level.length > MOST_ENTITIES) {
    const most = MOST_ENTITIES.toLocaleString('en');
    throw new RangeError(`It makes ${count(level.length, 'object')}, but the playground shows ${most} at most.`);
  }
  const tileSize = Number(/tileheight"?\s*[=:]\s*"?(\d+)/.exec(map.text)?.[1]) || USUAL_TILE_SIZE;
  return { scene: levelFor(map.name, level, tileSize), entities: level.length };
}
