/** What a host's world and game were made with, so that a client made otherwise is refused before it can drift. */
import { getOwn, listOf, show } from '../../check';
import { internals, type World } from '../../create-world';
import { behaviorNames } from '../../world/features/behaviors';
import { stages } from '../../world/kernel';
import { spaceOf } from '../../world/save/document';
import { hashJson } from '../../world/save/hash';
import type { OnlineGame } from './options';

export interface Content {
  /** Each must be the same on a client. They are text, ready for a message. */
  readonly settings: Readonly<Record<string, string>>;
  /** The hash of each clip, by name. A client may have more. */
  readonly clips: Readonly<Record<string, string>>;
}

export function contentOf(world: World, { version, idle }: OnlineGame): Content {
  const { saving, runtime } = internals.get(world)!;
  const { context } = saving;
  const lists = new Map<string, readonly string[]>([
    // Rules and stages run in their order, so that counts too.
    ['rules', saving.rules],
    ...Object.entries(stages.get(context)).map(([kind, named]) => [`${kind} stages`, Object.keys(named)] as const),
    ['behaviors', [...behaviorNames.get(context)].sort()],
  ]);
  for (const { kind, names } of runtime.needs.declarations.flatMap(({ content }) => content ?? []))
    lists.set(kind, [...(lists.get(kind) ?? []), ...names].sort());
  const values = Object.entries({ version, ...spaceOf(context.state.constants) });
  return {
    settings: Object.fromEntries([
      ...values.map(([setting, value]) => [setting, JSON.stringify(value) ?? listOf([])]),
      ['idle', `the input with hash ${hashJson(idle)}`],
      ...[...lists].flatMap(([kind, names]) => (names.length > 0 ? [[kind, JSON.stringify(names)]] : [])),
    ]),
    clips: Object.fromEntries(world.snapshot.clips().map((clip) => [clip.name, hashJson(clip)])),
  };
}

/** Why a client cannot play with a host, if it cannot. */
export function differenceOf(host: Content, client: Content): string | undefined {
  const fix = 'Run the same version of the game on both.';
  for (const setting of Object.keys({ ...host.settings, ...client.settings })) {
    const [there, here] = [host, client].map(({ settings }) => getOwn(settings, setting) ?? listOf([]));
    if (there !== here) return `The host has ${setting} ${there}, but this client has ${here}. ${fix}`;
  }
  for (const [clip, hash] of Object.entries(host.clips)) {
    const own = getOwn(client.clips, clip);
    if (own !== hash) return `The host's clip ${show(clip)} is ${own ? 'different' : 'missing'} here. ${fix}`;
  }
  return undefined;
}
