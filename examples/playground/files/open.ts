/** Loads dropped files. Everything is read and checked before anything changes. */
import { createWorld, type Clip, type Dimensions } from 'rx-combat';
import { fromAseprite, parseClips } from 'rx-combat/importers';
import type { Scene } from '../../scene';
import type { App } from '../app';
import { sandboxListing } from '../catalog';
import { checkClips } from '../editor/model';
import { TICK_RATE } from '../sandbox/scene';
import { yardFor } from '../sandbox/yard';
import { count, reasonOf } from '../ui/text';
import { identify, type Dropped } from './identify';
import { readMap } from './read-map';
import { checkReplay } from './read-replay';

const KINDS = 'The playground opens an Aseprite JSON export, a Tiled map, clips as JSON or CSV, and a replay.';

function showDropped(app: App, scene: Scene): void {
  const id = `my-${scene.title.replace(/\.\w+$/, '')}`;
  app.show({ id, scene, folder: 'playground/sandbox', listing: sandboxListing, dropped: true });
}

function fit(clips: readonly Clip[], dimensions: Dimensions): boolean {
  try {
    createWorld({ dimensions, clips });
    return true;
  } catch {
    return false;
  }
}

const areFlat = (clips: readonly Clip[]): clips is Clip<2>[] => fit(clips, 2);

/** Clips go into the scene in view if it has any of their names. Otherwise flat ones get a yard of their own. */
function openClips(app: App, { name }: Dropped, clips: readonly Clip[]): string {
  if (clips.length === 0) throw new Error('It has no clips.');
  const { editor, example } = app;
  const suitScene = fit(clips, editor.venue.dimensions);
  const isUpdate = !example.dropped && editor.clips.some((own) => clips.some((clip) => clip.name === own.name));
  if (!(suitScene && isUpdate) && areFlat(clips)) {
    checkClips(clips, { dimensions: 2, tickRate: TICK_RATE });
    showDropped(app, yardFor(name, clips));
  } else if (suitScene) editor.put(clips);
  else throw new Error('Its clips are 3D or 4D. First choose a scene of as many dimensions.');
  app.set({ tab: 'editor', isFolded: false });
  return `${count(clips.length, 'clip')}, ${app.example === example ? `now in ${example.scene.title}` : 'in a practice yard'}.`;
}

async function load(app: App, file: Dropped, all: readonly Dropped[]): Promise<string> {
  switch (file.kind) {
    case 'aseprite':
      return openClips(app, file, fromAseprite(file.bytes).map(onceIfAttack));
    case 'clips':
      return openClips(app, file, parseClips(file.bytes));
    case 'map': {
      const { scene, entities } = readMap(file, all);
      showDropped(app, scene);
      return `${count(entities, 'object')}. Walk round it with W, A, S and D.`;
    }
    case 'replay': {
      const { example, ticks } = await checkReplay(app, file.text);
      app.show(example, file.text);
      return `${count(ticks, 'tick')} of ${example.scene.title}. Every hash matches.`;
    }
    case 'save':
      throw new Error('It is a save of one moment. The playground plays replays, from record() or from Save replay.');
    case 'tileset':
      throw new Error('It is a tileset or a template. Drop it together with the map that uses it.');
    case 'picture':
      throw new Error('It is a picture. In Aseprite, export the sprite sheet with its JSON data, and drop that.');
    case undefined:
      throw new Error(file.bytes.length === 0 ? 'It is empty.' : `It is of no kind that is known here. ${KINDS}`);
  }
}

/** Aseprite loops every tag that has no repeat count, which an attack rarely means. */
const onceIfAttack = (clip: Clip<2>): Clip<2> => (clip.hitboxes ? { ...clip, loop: false } : clip);

export async function openFiles(app: App, files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  let name = '';
  try {
    const all: Dropped[] = [];
    for (const file of files) {
      name = file.name;
      all.push(await identify(file));
    }
    const [main = all[0]!, second] = all.filter(({ kind }) => kind && kind !== 'tileset' && kind !== 'picture');
    name = main.name;
    if (second) throw new Error(`It came with “${second.name}”. Open one at a time, or a map with its tilesets.`);
    const text = await load(app, main, all);
    app.set({ notice: { isError: false, title: `Loaded ${name}`, text } });
  } catch (error) {
    app.set({ notice: { isError: true, title: `Could not load ${name}`, text: reasonOf(error) } });
  }
}
