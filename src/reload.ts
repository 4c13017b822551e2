import { mustBe, object, parse, parseArgument, Problem, type Parser } from './check';
import { createWorld, internals, type World } from './create-world';
import type { Dimensions } from './geometry/vector';
import type { NestedRule } from './streams/rule';
import type { RestoreOptions } from './world';
import { worldOptions, type WorldOptions } from './world-options';

/** The options of `createWorld` that a running world can change. One that is left out stays as it is. */
export type ReloadOptions<D extends Dimensions = Dimensions, Data = unknown> = Pick<
  WorldOptions<D, Data, NestedRule<D, Data>>,
  'clips' | 'rules' | 'resolve' | 'behaviors'
>;

const anything: Parser<never> = (value) => value as never;

/**
 * Gives a running world changed content, between ticks. Its entities, subscriptions and queued commands stay, and it
 * emits `restore$`. `rules`, `resolve` and `behaviors` each replace the whole of the old; `clips` are added or replaced.
 *
 * @param patch - What has been renamed or dropped, as for `world.restore`.
 * @throws If the new content is bad, or lacks something that is in use. Nothing changes then.
 * @example reload(world, combatKit(parseContent(text)), { drop: true });
 */
export function reload<D extends Dimensions, Data>(
  world: World<D, Data>,
  options: ReloadOptions<NoInfer<D>, NoInfer<Data>>,
  patch: Pick<RestoreOptions, 'rename' | 'drop'> = {},
): void {
  const own = internals.get(world);
  if (!own) throw mustBe(world, 'made by createWorld').within('world').toError('reload');
  const parts = object<ReloadOptions>({ clips: anything, rules: anything, resolve: anything, behaviors: anything });
  const changes = parseArgument('reload', 'options', parts, options);
  const names = parseArgument('reload', 'patch', object<typeof patch>({ rename: anything, drop: anything }), patch);

  own.reconfigure((present) => {
    const given = parse('reload', worldOptions, { ...present, entities: undefined, ...changes });
    const clips = new Map(
      [...world.snapshot.clips(), ...(changes.clips ? given.clips! : [])].map((clip) => [clip.name, clip]),
    );
    const next = { ...given, clips: [...clips.values()] };
    // A world of its own tries the new content out first, so that a refusal leaves this one as it was.
    let trial: World | undefined;
    try {
      trial = createWorld({ ...next, physics: undefined });
      trial.restore(world.save(), names);
      return { options: next, save: trial.save() };
    } catch (error) {
      throw Problem.behind(error)?.toError('reload') ?? error;
    } finally {
      trial?.dispose();
    }
  });
}
