/** What `world.save` and `world.restore` do, short of changing the world. */
import { isPlainObject, mustBe, parse, parseAt, Problem, refine, show, type Parser } from '../../check';
import { behaviorNames } from '../features/behaviors';
import { registeredClips, type Play } from '../features/clips';
import type { Commands } from '../features/cmd';
import { computedVector, Phase, stages, State, TickContext, type ByName } from '../kernel';
import { clip as clipParser, type Clip } from '../model';
import { Snapshot } from '../snapshot/snapshot';
import { spaceOf, toDocument, type SavedEntity, type SavedSpace } from './document';
import { file, writeFile } from './file';
import { hashJson } from './hash';
import { renameClip, renameFields, takeOver, windUp } from './migrate';
import { NamePatch, restoreOptions, type Migration, type RestoreOptions } from './patch';
import { rebuild } from './rebuild';
import { needs, saveSchema, type Needs, type Save } from './schema';

/** A world, as far as saving is concerned. `rules` leaves out those that behaviours compile to. */
export interface SavingWorld {
  readonly context: TickContext;
  readonly rules: readonly string[];
  /** What a state becomes through some rounds of commands, which change nothing of the world. */
  amend(state: State, rounds: readonly ((snapshot: Snapshot) => Commands)[]): State;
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
  if (!Snapshot.is(snapshot)) throw mustBe(snapshot, expectation);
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

function savedState(world: SavingWorld, patch: NamePatch, migrations: readonly Migration[]): Parser<State> {
  const { context } = world;
  const [clips, { state }] = [registeredClips.get(context), context];
  const metNeeds = refine(needs, (all) => Object.entries(all).forEach(([kind, saved]) => patch.needAll(kind, saved)));
  const parser = saveSchema(context, sameSpace(world), metNeeds);
  return file('save', (fields, reading) => {
    const save = parser(renameFields(fields as ByName<unknown>, patch, migrations), reading);
    // A play of the registered version gets that very object, as it would have had without the restore.
    const playing = save.playing.map((saved) => {
      const clip = renameClip(saved, patch);
      const registered = clips.get(clip.name);
      return registered && hashJson(registered) === hashJson(clip) ? registered : clipParser(clip, reading);
    });
    return rebuild(save, state.constants, playing);
  });
}

/** The contents of tables belong to their rules, so only a rule's reading them can show that they are damaged. */
function migrated(migrate: Migration['migrate'], saved: Snapshot, patch: NamePatch): Commands {
  try {
    return migrate?.(saved, patch) ?? [];
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem(`include a row that its rule cannot read (${(error as Error).message}).`).within('tables');
  }
}

/** The state behind what a caller passed to `restore`, provided that this world can carry on from it. */
export function stateToRestore(
  world: SavingWorld,
  source: unknown,
  declared: () => readonly Migration[],
  given: RestoreOptions | undefined,
): State {
  const { context } = world;
  const { constants } = context.state;
  const parser: Parser<State> = (value, reading) => {
    const isText = typeof value === 'string';
    const state = isText ? undefined : finishedState(value, 'a value of snapshot$, or the text that save() returns');
    if (state?.constants === constants && given === undefined) return state;

    const migrations = declared();
    const present = new Map(Object.entries(needsOf(world)).map(([kind, own]) => [kind, new Set(own)]));
    for (const { kind, names } of migrations.flatMap(({ content }) => content ?? []))
      present.set(kind, new Set([...(present.get(kind) ?? []), ...names]));
    const options = parseAt('options', restoreOptions(present.keys()), given ?? {}, reading);
    const patch = new NamePatch(options, present);
    if (state) {
      parseAt('world', sameSpace(world), spaceOf(state.constants), reading);
      patch.needAll('clips', clipNames(value as Snapshot));
    }
    const read = savedState(world, patch, migrations);
    // Going by way of a save checks another world's meshes against this one's, and then uses this one's.
    const needsSave = given ?? state?.constants.meshes ?? constants.meshes;
    return world.amend(
      !state ? read(value, reading) : needsSave ? read(saveText(world, value as Snapshot), reading) : state,
      [
        (saved) => takeOver(saved, context.snapshot() as Snapshot, options.keep, patch),
        (saved) => windUp(Snapshot.stateOf(saved), patch),
        ...[...new Set(migrations.map(({ migrate }) => migrate))].map(
          (migrate) => (saved: Snapshot) => migrated(migrate, saved, patch),
        ),
      ],
    );
  };
  return parse('restore', parser, source, { dimensions: constants.space.dimensions });
}
