/** A scene that was made of a dropped file travels in its replays, so that they open anywhere without that file. */
import type { Clip, EntityDefinition, Json } from 'rx-combat';
import { json, list, object, parseArgument, text } from 'rx-combat/parsers';
import type { Scene } from '../../scene';
import { checkClips } from '../editor/model';
import { MOST_ENTITIES } from '../files/read-map';
import { sandbox, TICK_RATE } from './scene';

export function recipeOf({ title, summary, options: { entities, clips } }: Scene): Json {
  return JSON.parse(JSON.stringify({ title, summary, entities, clips })) as Json;
}

/** Its entities are checked by the world that is made of it. */
export function sceneFrom(recipe: unknown): Scene {
  const parser = object({ title: text, summary: text, entities: list(json), clips: list(json) });
  const { title, summary, ...parts } = parseArgument('replay', 'scene', parser, recipe);
  const { entities, clips } = parts as unknown as { entities: EntityDefinition<2>[]; clips: Clip<2>[] };
  if (entities.length > 2 * MOST_ENTITIES) throw new RangeError('Its map has more objects than the playground shows.');
  checkClips(clips, { dimensions: 2, tickRate: TICK_RATE });
  return sandbox(title, summary, entities, clips);
}
