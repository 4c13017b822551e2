/** Checks that every name by which one piece of content mentions another is there. */
import { isPlainObject, listOf, mustBe, Problem } from '../../parsers';
import type { Clip } from '../../world';
import { kindOf, type Action } from '../actions/action';
import { isMove } from '../melee/move';
import type { CombatKitOptions } from './options';

type Path = (string | number)[];

/** Each mention of a clip by `moves` or by an ability. */
function clipMentions({ abilities = [], moves }: CombatKitOptions): [Path, Clip | string][] {
  const buttons = Object.entries(moves?.buttons ?? {});
  return [
    ...abilities.flatMap(({ name, clip }): [Path, Clip | string][] =>
      clip ? [[['abilities', name, 'clip'], clip]] : [],
    ),
    ...buttons.flatMap(([button, entries]) =>
      entries.map((entry, i): [Path, Clip | string] => [
        ['moves', 'buttons', button, i],
        isMove(entry) ? entry.clip : entry,
      ]),
    ),
  ];
}

/** Those that are listed, and then those that are only mentioned, as objects. */
export function clipsOf(options: CombatKitOptions): Clip[] {
  const byName = new Map(options.clips?.map((clip) => [clip.name, clip as Clip]));
  for (const [, clip] of clipMentions(options))
    if (typeof clip === 'object' && !byName.has(clip.name)) byName.set(clip.name, clip);
  return [...byName.values()];
}

function actionsOf(options: CombatKitOptions): [Path, Action][] {
  const inHooks = (path: Path, owner: unknown): [Path, Action][] =>
    Object.entries(isPlainObject(owner) ? owner : {})
      .filter(([field, hook]) => /^on[A-Z]/.test(field) && Array.isArray(hook))
      .flatMap(([field, hook]) => (hook as Action[]).map((action, i): [Path, Action] => [[...path, field, i], action]));
  return [
    ...(['effects', 'abilities', 'projectiles'] as const).flatMap((kind) =>
      (options[kind] ?? []).flatMap((definition) => inHooks([kind, definition.name], definition)),
    ),
    ...inHooks(['poise'], options.poise),
  ];
}

/** What can be done to a place, where there is no target. */
const FOR_PLACES = ['blast', 'launch', 'emit'];

/** A kind that the kit is not given at all may be in the game's own rules or clips, and then its world checks it. */
export function checkReferences(options: CombatKitOptions): void {
  const hasOwnRules = Object.keys(options.rules ?? {}).length > 0;
  const namesOf = (all: readonly { readonly name: string }[] | undefined): Set<string> | undefined =>
    all || !hasOwnRules ? new Set(all?.map(({ name }) => name)) : undefined;
  const known = {
    effects: namesOf(options.effects),
    projectiles: namesOf(options.projectiles),
    clips: options.clips && namesOf(clipsOf(options)),
  };

  function need(kind: keyof typeof known, name: string, path: Path): void {
    const names = known[kind];
    if (!names || names.has(name)) return;
    const problem = mustBe(name, `the name of one of the ${kind}`, `There are ${listOf(names)}.`);
    throw problem.among(name, [...names]).within(...path);
  }

  for (const [path, clip] of clipMentions(options)) if (typeof clip === 'string') need('clips', clip, path);
  for (const [path, action] of actionsOf(options)) {
    if ('apply' in action) need('effects', action.apply, [...path, 'apply']);
    if ('launch' in action) need('projectiles', action.launch, [...path, 'launch']);
    if ('play' in action) need('clips', action.play, [...path, 'play']);
    if ('dispel' in action && action.dispel !== true && options.effects) {
      const labels = options.effects.flatMap(({ name, tags = [] }) => [name, ...tags]);
      const problem = mustBe(action.dispel, 'the name or a tag of one of the effects', `There are ${listOf(labels)}.`);
      if (!labels.includes(action.dispel)) throw problem.among(action.dispel, labels).within(...path, 'dispel');
    }
    const isAimed = action.around || action.on === 'source' || FOR_PLACES.includes(kindOf(action)!);
    if (path[0] === 'projectiles' && path[2] === 'onEnd' && !isAimed)
      throw new Problem('has no target at the end of a flight. Add around, or move it to onHit.').within(...path);
  }
}
