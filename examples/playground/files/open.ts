/** Loads dropped files. Everything is read and checked before anything changes. */
import { createWorld, type Clip, type Dimensions } from 'rx-combat';
import { fromAseprite, parseClips } from 'rx-combat/importers';
import type { App } from '../app';
import { droppedExample } from '../catalog';
import { checkClips, type ClipEditor } from '../editor/model';
import { TICK_RATE } from '../sandbox/scene';
import { yardFor } from '../sandbox/yard';
import { count, reasonOf } from '../ui/text';
import { identify, type Dropped } from './identify';
import { readMap } from './read-map';
import { checkReplay } from './read-replay';

const KINDS = 'The playground opens an Aseprite JSON export, a Tiled map, clips as JSON or CSV, and a replay.';

/** A map and a sheet may have one name. */
const idOf = (kind: 'map' | 'yard', name: string): string => `${kind}-${name.replace(/\.\w+$/, '')}`;

function fit(clips: readonly Clip[], dimensions: Dimensions): boolean {
  try {
    createWorld({ dimensions, clips });
    return true;
  } catch {
    return false;
  }
}

const areFlat = (clips: readonly Clip[]): clips is Clip<2>[] => fit(clips, 2);

/** Puts a file's clips into an editor, as one step to undo, and says so if that hides edits which are nowhere else. */
function replaceClips(editor: ClipEditor, clips: readonly Clip[]): string {
  const hadEdits = editor.clips !== editor.kept;
  editor.put(clips);
  if (!hadEdits) editor.kept = editor.clips;
  return hadEdits ? ' They replace clips that you had edited: Undo brings those back.' : '';
}

function openYard(app: App, { name, text }: Dropped, clips: Clip<2>[]): string {
  checkClips(clips, { dimensions: 2, tickRate: TICK_RATE });
  const frameHeight = Number(/"sourceSize"[^}]*"h"\s*:\s*(\d+)/.exec(text)?.[1]) || undefined;
  const id = idOf('yard', name);
  const earlier = app.editorOf(id);
  app.show(droppedExample(id, yardFor(name, clips, frameHeight)));
  return `in a practice yard.${earlier ? replaceClips(earlier, clips) : ''}`;
}

/** Clips go into the scene or the map in view if it has any of their names. Otherwise flat ones get a yard. */
function openClips(app: App, file: Dropped, clips: readonly Clip[]): string {
  if (clips.length === 0) throw new Error('It has no clips.');
  const { id, scene } = app.example;
  const editor = app.editorOf(id)!;
  const suitScene = fit(clips, editor.venue.dimensions);
  const isUpdate = !id.startsWith('yard-') && editor.clips.some((own) => clips.some(({ name }) => name === own.name));
  let outcome: string;
  if (!(suitScene && isUpdate) && areFlat(clips)) outcome = openYard(app, file, clips);
  else if (suitScene) outcome = `now in ${scene.title}.${replaceClips(editor, clips)}`;
  else throw new Error('Its clips are 3D or 4D. First choose a scene of as many dimensions.');
  app.set({ tab: 'editor', isFolded: false });
  return `${count(clips.length, 'clip')}, ${outcome}`;
}

async function load(app: App, file: Dropped, all: readonly Dropped[]): Promise<string> {
  switch (file.kind) {
    case 'aseprite':
      return openClips(app, file, fromAseprite(file.bytes).map(onceIfAttack));
    case 'clips':
      return openClips(app, file, parseClips(file.bytes));
    case 'map': {
      const { scene, entities } = readMap(file, all);
      app.show(droppedExample(idOf('map', file.name), scene));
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
