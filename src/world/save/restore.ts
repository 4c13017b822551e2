/** What `world.save` and `world.restore` do, short of changing the world. */
import { isPlainObject, listOf, mustBe, parse, parseAt, Problem, refine, show, type Parser } from '../../check';
import { behaviorNames, behaviorOf } from '../features/behaviors';
import { registeredClips, type Play } from '../features/clips';
import { computedVector, Phase, stages, State, TickContext } from '../kernel';
import type { Clip } from '../model';
import { Snapshot } from '../snapshot/snapshot';
import { spaceOf, toDocument, type SavedEntity, type SavedSpace } from './document';
import { file, writeFile } from './file';
import { hashJson } from './hash';
import { rebuild } from './rebuild';
import { needs, saveSchema, type Needs, type Save } from './schema';

/** A world, as far as saving is concerned. `rules` leaves out those that behaviours compile to. */
export interface SavingWorld {
  readonly context: TickContext;
  readonly rules: readonly string[];
}

function needsOf({ context, rules }: SavingWorld): Needs {
  const stageNames = Object.entries(stages.get(context)).flatMap(([kind, named]) =>
    Object.keys(named).map((n) => `${kind}.${n}`),
  );
  return {
    clips: [...registeredClips.get(context).keys()].sort(),
    rules: [...rules].sort(),
    stages: stageNames.sort(),
    behaviors: [...behaviorNames.get(context)].sort(),
  };
}

function clipNames(snapshot: Snapshot): string[] {
  return snapshot
    .clips()
    .map(({ name }) => name)
    .sort();
}

function checkNeeds(world: SavingWorld, needs: Partial<Needs>): void {
  for (const [kind, own] of Object.entries(needsOf(world))) {
    const present = new Set(own);
    const missing = needs[kind as keyof Needs]?.filter((name) => !present.has(name));
    if (!missing?.length) continue;
    const fix = `Give createWorld the same ${kind}: it has ${listOf(own)}.`;
    throw new Problem(`include ${listOf(missing)}, which this world lacks. ${fix}`, RangeError).within(kind);
  }
}

/** Accepts only the dimensions, tick rate, up and gravity that this world has. */
function sameSpace({ context }: SavingWorld): Parser<SavedSpace> {
  const own = spaceOf(context.state.constants);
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

function saveOf(world: SavingWorld, snapshot: Snapshot): Save {
  const { world: space, entities, ...rest } = toDocument(finishedState(snapshot, 'a value of snapshot$'));
  const playing = new Map<string, readonly [place: number, clip: Clip]>();
  const saved = Object.entries(entities).map(([id, entity]) => {
    const { play, position, velocity } = entity as SavedEntity & { readonly play?: Play };
    // JSON would turn an infinity into null, and the loss would show only on the day of the restore.
    for (const [field, vector] of Object.entries({ position, velocity })) {
      parseAt(`entities.${id}.${field}`, computedVector, vector, { dimensions: space.dimensions });
    }
    if (!play) return [id, entity];
    const version = hashJson(play.clip);
    if (!playing.has(version)) playing.set(version, [playing.size, play.clip]);
    return [id, { ...entity, play: { ...play, clip: playing.get(version)![0] } }];
  });
  return {
    world: space,
    // An old snapshot does not need the clips that were registered after it.
    needs: { ...needsOf(world), clips: clipNames(snapshot) },
    ...rest,
    playing: [...playing.values()].map(([, clip]) => clip),
    entities: Object.fromEntries(saved),
  };
}

export function saveText(world: SavingWorld, snapshot: Snapshot): string {
  const save = parse('save', () => saveOf(world, snapshot), snapshot);
  return writeFile('save', save);
}

function savedState(world: SavingWorld): Parser<State> {
  const { context } = world;
  const [clips, { state }] = [registeredClips.get(context), context];
  const metNeeds = refine(needs, (parsed) => checkNeeds(world, parsed));
  const parser = saveSchema(context, sameSpace(world), metNeeds);
  return file('save', (fields, reading) => {
    const save = parser(fields, reading);
    checkBehaviors(world, Object.values(save.entities));
    // A play of the registered version gets that very object, as it would have had without the restore.
    const playing = save.playing.map((clip) => {
      const registered = clips.get(clip.name);
      return registered && hashJson(registered) === hashJson(clip) ? registered : clip;
    });
    return rebuild(save, state.constants, playing);
  });
}

function checkBehaviors(world: SavingWorld, entities: readonly { readonly behavior?: string }[]): void {
  checkNeeds(world, { behaviors: [...new Set(entities.flatMap(({ behavior }) => behavior ?? []))] });
}

/** The state behind what a caller passed to `restore`, provided that this world can carry on from it. */
export function stateToRestore(world: SavingWorld, source: unknown): State {
  const { constants } = world.context.state;
  const fromSnapshot: Parser<State> = (value, reading) => {
    const state = finishedState(value, 'a value of snapshot$, or the text that save() returns');
    if (state.constants === constants) return state;
    // It is from another world.
    parseAt('world', sameSpace(world), spaceOf(state.constants), reading);
    checkNeeds(world, { clips: clipNames(value as Snapshot) });
    const entities = state.slots.entries().map(([, slot]) => ({ behavior: behaviorOf(state.at(slot)) }));
    checkBehaviors(world, entities);
    return state;
  };
  const parser = typeof source === 'string' ? savedState(world) : fromSnapshot;
  return parse('restore', parser, source, { dimensions: constants.space.dimensions });
}
