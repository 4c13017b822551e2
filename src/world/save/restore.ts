/** What `world.save` and `world.restore` do, short of changing the world. */
import { isPlainObject, listOf, mustBe, parse, parseAt, Problem, refine, show, type Parser } from '../../check';
import type { Clip } from '../definitions/clip';
import type { Simulation } from '../simulation';
import { Snapshot } from '../snapshot';
import { Phase, type State } from '../state';
import { spaceOf, toDocument, type SavedSpace } from './document';
import { file, writeFile } from './file';
import { hashJson } from './hash';
import { rebuild } from './rebuild';
import { computedVector, needs, saveSchema, type Needs, type Save } from './schema';

/** A world, as far as saving is concerned. `rules` leaves out those that behaviours compile to. */
export interface Host {
  readonly simulation: Simulation;
  readonly rules: readonly string[];
}

function needsOf({ simulation: { draft, behaviors }, rules }: Host): Needs {
  const stages = Object.entries(draft.stages).flatMap(([kind, named]) => Object.keys(named).map((n) => `${kind}.${n}`));
  return {
    clips: [...draft.clips.keys()].sort(),
    rules: [...rules].sort(),
    stages: stages.sort(),
    behaviors: [...behaviors].sort(),
  };
}

function clipNames(snapshot: Snapshot): string[] {
  return snapshot
    .clips()
    .map(({ name }) => name)
    .sort();
}

function checkNeeds(host: Host, needs: Partial<Needs>): void {
  for (const [kind, own] of Object.entries(needsOf(host))) {
    const present = new Set(own);
    const missing = needs[kind as keyof Needs]?.filter((name) => !present.has(name));
    if (!missing?.length) continue;
    const fix = `Give createWorld the same ${kind}: it has ${listOf(own)}.`;
    throw new Problem(`include ${listOf(missing)}, which this world lacks. ${fix}`, RangeError).within(kind);
  }
}

/** Accepts only the dimensions, tick rate, up and gravity that this world has. */
function sameSpace({ simulation }: Host): Parser<SavedSpace> {
  const own = spaceOf(simulation.draft.state.constants);
  return (value) => {
    if (!isPlainObject(value)) throw mustBe(value, 'an object');
    for (const [field, wanted] of Object.entries(own)) {
      if (JSON.stringify(value[field]) === JSON.stringify(wanted)) continue;
      const expectation = `${wanted === undefined ? 'absent' : show(wanted)}, as in this world`;
      throw mustBe(value[field], expectation, `Give createWorld the same ${field}.`).within(field);
    }
    return own;
  };
}

function finishedState(snapshot: unknown, expectation: string): State {
  if (!(snapshot instanceof Snapshot)) throw mustBe(snapshot, expectation);
  const state = Snapshot.stateOf(snapshot);
  if (state.head.phase === Phase.done) return state;
  const complaint = `is from the middle of tick ${snapshot.tick}. Use a value of snapshot$.`;
  throw new Problem(complaint, RangeError).within('the snapshot');
}

function saveOf(host: Host, snapshot: Snapshot): Save {
  const { world, entities, ...rest } = toDocument(finishedState(snapshot, 'a value of snapshot$'));
  const playing = new Map<string, readonly [place: number, clip: Clip]>();
  const saved = Object.entries(entities).map(([id, entity]) => {
    const { play, position, velocity } = entity;
    // JSON would turn an infinity into null, and the loss would show only on the day of the restore.
    for (const [field, vector] of Object.entries({ position, velocity })) {
      parseAt(`entities.${id}.${field}`, computedVector, vector, { dimensions: world.dimensions });
    }
    if (!play) return [id, entity];
    const version = hashJson(play.clip);
    if (!playing.has(version)) playing.set(version, [playing.size, play.clip]);
    return [id, { ...entity, play: { ...play, clip: playing.get(version)![0] } }];
  });
  return {
    world,
    // An old snapshot does not need the clips that were registered after it.
    needs: { ...needsOf(host), clips: clipNames(snapshot) },
    ...rest,
    playing: [...playing.values()].map(([, clip]) => clip),
    entities: Object.fromEntries(saved),
  };
}

export function saveText(host: Host, snapshot: Snapshot): string {
  return writeFile(
    'save',
    parse('save', () => saveOf(host, snapshot), snapshot),
  );
}

function savedState(host: Host): Parser<State> {
  const { simulation } = host;
  const { clips, state } = simulation.draft;
  const metNeeds = refine(needs, (parsed) => checkNeeds(host, parsed));
  const schema = saveSchema(sameSpace(host), metNeeds, (command) => simulation.check('restore: timers', command));
  return file('save', (fields, reading) => {
    const save = schema(fields, reading);
    checkBehaviors(host, Object.values(save.entities));
    // A play of the registered version gets that very object, as it would have had without the restore.
    const playing = save.playing.map((clip) => {
      const registered = clips.get(clip.name);
      return registered && hashJson(registered) === hashJson(clip) ? registered : clip;
    });
    return rebuild(save, state.constants, playing);
  });
}

function checkBehaviors(host: Host, entities: readonly { readonly behavior?: string }[]): void {
  checkNeeds(host, { behaviors: [...new Set(entities.flatMap(({ behavior }) => behavior ?? []))] });
}

/** The state behind what a caller passed to `restore`, provided that this world can carry on from it. */
export function stateToRestore(host: Host, source: unknown): State {
  const { constants } = host.simulation.draft.state;
  const fromSnapshot: Parser<State> = (value, reading) => {
    const state = finishedState(value, 'a value of snapshot$, or the text that save() returns');
    if (state.constants === constants) return state;
    // It is from another world.
    parseAt('world', sameSpace(host), spaceOf(state.constants), reading);
    checkNeeds(host, { clips: clipNames(value as Snapshot) });
    checkBehaviors(
      host,
      state.slots.entries().map(([, slot]) => state.at(slot).traits),
    );
    return state;
  };
  const parser = typeof source === 'string' ? savedState(host) : fromSnapshot;
  return parse('restore', parser, source, { dimensions: constants.space.dimensions });
}
