/**
 * A game's own events that share a name with one of the world's, such as `land`.
 *
 * Games may have taken any name that the first release left free, and must keep it. So such an event keeps its `kind`,
 * and travels on a channel of its own: `on(event)` hears only the game's, and `land$` only the world's.
 */

/** The names that no game may give to an event. The list never grows. */
export const RESERVED_KINDS: readonly string[] = `
  tick think act events changes snapshot restore input animationEvent damage damageBlocked heal death revive hit
  hitBlocked hitboxSpawn hitboxDespawn collision collisionEnd moveEnd triggerEnter triggerStay triggerExit sensorDetect
  sensorStay sensorLose noise aggro spawn despawn rejected error`
  .trim()
  .split(/\s+/);

/** The world's own streams that carry what `cmd.emit` sends, for the opt-in rules. */
const EMITTED_KINDS = ['behavior', 'effect', 'ability', 'combo'];

const OWN = " (the game's)";

/** Made on first use, so that other games pay for no lookup. */
let namesakes: WeakSet<object> | undefined;

/** The channel of what `cmd.emit` sends under a kind, given the world's own kinds. */
export function emittedChannel(kind: string, routes: object): string {
  const isShared = Object.hasOwn(routes, kind) && !RESERVED_KINDS.includes(kind) && !EMITTED_KINDS.includes(kind);
  return isShared ? kind + OWN : kind;
}

export function markNamesake(event: object): void {
  (namesakes ??= new WeakSet()).add(event);
}

export function channelOf(event: { readonly kind: string }): string {
  return namesakes?.has(event) ? event.kind + OWN : event.kind;
}

export function kindOf(channel: string): string {
  return channel.endsWith(OWN) ? channel.slice(0, -OWN.length) : channel;
}
