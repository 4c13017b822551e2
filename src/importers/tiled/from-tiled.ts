import { isPlainObject, listOf, show } from '../../check';
import type { EntityDefinition } from '../../world';
import { Budget } from '../input/budget';
import { at, fault, field } from '../input/faults';
import type { FileContents } from '../input/text';
import { documentOf } from './files';
import { gridOf } from './grid';
import { Level, type Setting, type TiledData } from './level';
import { Library } from './library';
import { layer as layerParser, tiledMap, type Layer } from './model';
import { addObject } from './object-layer';
import { tiledOptions, type TiledOptions } from './options';
import { over, verdictOnLayer } from './roles';
import { TileLayer } from './tile-layer';

const MAX_CHARACTERS = 128 * 1024 * 1024;
const MAX_LAYERS = 10_000;
const MAX_GROUP_DEPTH = 32;

interface Found {
  readonly raw: unknown;
  readonly layer: Layer;
  readonly setting: Setting;
}

/** Every layer and group, in the order of the file. */
function flatten(layers: readonly unknown[], options: TiledOptions): Found[] {
  const found: Found[] = [];
  const budget = new Budget(MAX_LAYERS, 'layers', 'Split the map.');
  const visit = (raw: unknown, parent: Setting, depth: number): void => {
    if (depth > MAX_GROUP_DEPTH)
      throw fault('the file', `passes the limit of ${MAX_GROUP_DEPTH} levels of groups.`, RangeError);
    budget.spend(1);
    const layer = field(`layer ${show(isPlainObject(raw) ? raw.name : found.length)}`, layerParser, raw);
    const { name = '', offsetx = 0, offsety = 0, properties = {} } = layer;
    const own = verdictOnLayer(name, { class: layer.class ?? '', properties }, options);
    const setting: Setting = {
      name,
      properties,
      offset: [parent.offset[0] + offsetx, parent.offset[1] + offsety],
      visible: parent.visible && layer.visible !== false,
      verdict: parent.verdict.role === 'ignore' ? parent.verdict : over(own, parent.verdict),
    };
    found.push({ raw, layer, setting });
    for (const child of layer.layers ?? []) visit(child, setting, depth + 1);
  };
  for (const raw of layers) visit(raw, { name: '', properties: {}, offset: [0, 0], visible: true, verdict: {} }, 1);
  return found;
}

function addLayer({ raw, layer, setting }: Found, level: Level, isInfinite: boolean): void {
  if (setting.verdict.role === 'ignore') return;
  const place = `fromTiled: layer ${show(setting.name)}`;
  if (layer.type === 'tilelayer') at(place, () => new TileLayer(setting, level, place).read(raw, layer, isInfinite));
  layer.objects?.forEach((object, i) => {
    const which = isPlainObject(object) && object.id !== undefined ? `object ${show(object.id)}` : `objects[${i}]`;
    at(`${place}, ${which}`, () => addObject(object, setting, level));
  });
}

/**
 * Makes entity definitions of a Tiled map, in any of the five orientations. Positions are the pixels that the editor
 * shows, with y down.
 *
 * Objects become static solids, triggers or spawn points, by class and custom properties. Solid tile layers and the
 * collision shapes of tiles become static bodies, merged where they line up. `data.tiled` says where each came from.
 * A polygon that crosses itself becomes the pieces that the editor fills. Whatever cannot be read is an error that names it.
 *
 * @param map - The text or bytes of a TMX or JSON map, or the parsed JSON.
 * @example fromTiled(text, { read: (path) => files[path], classes: { Lava: 'trigger' } })
 */
export function fromTiled(map: FileContents | object, options: TiledOptions = {}): EntityDefinition<2, TiledData>[] {
  return at('fromTiled', () => {
    const settings = field('options', tiledOptions, options);
    const characters = new Budget(
      MAX_CHARACTERS,
      'characters, over a map and the files that it uses',
      'Split the map.',
    );
    const root = field('map', tiledMap, documentOf(map, 'map', characters));
    const layers = flatten(root.layers, settings);
    const names = new Set(layers.map(({ setting }) => setting.name));
    const stray = Object.keys(settings.layers ?? {}).find((name) => !names.has(name));
    if (stray !== undefined)
      throw fault('options.layers', `names ${show(stray)}, which is not a layer. Use one of ${listOf(names)}.`);

    const library = new Library(settings.read, characters);
    const level = new Level(gridOf(root), library, library.scopeOf(settings.path ?? '', root.tilesets ?? []), settings);
    for (const layer of layers) addLayer(layer, level, root.infinite ?? false);
    return level.entities;
  });
}
