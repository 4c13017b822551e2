/** A command carries only a clip's name, so a game that passes another clip of that name would not get what it passed. */
import { parse, show } from '../../../check';
import { Local, type TickContext } from '../../kernel';
import { clip as clipParser, type Clip } from '../../model';
import { registeredClips } from './state';

/** The clip that each `cmd.play` was given, if it was given more than a name. */
export const givenClips = new WeakMap<object, Clip>();

/** The registered version that each clip was last compared with. */
const compared = new Local('world', () => new WeakMap<Clip, Clip>());

function textOf(clip: Clip): string | undefined {
  try {
    return JSON.stringify(parse('clip', clipParser, { ...clip }));
  } catch {
    return undefined; // One that cannot be read is certainly not the registered one.
  }
}

export function checkSameClip(context: TickContext, by: string, given: Clip): void {
  const registered = registeredClips.get(context).get(given.name)!;
  if (compared.get(context).get(given) === registered) return;
  if (textOf(given) === textOf(registered)) return void compared.get(context).set(given, registered);
  const fix = 'Pass it to world.registerClip first, or give it a name of its own.';
  const complaint = `${by} was given a clip that differs from the registered ${show(given.name)}, which plays instead.`;
  context.warn('differentClip', `${complaint} ${fix}`);
}
