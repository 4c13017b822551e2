import type { Dimensions } from '../../geometry';
import { list, object, optional, parseArgument, positive, type Parser } from '../../parsers';
import { defineClip, ticksFor, type Amount, type Clip, type HitboxWindow } from '../../world';
import { reactionOptions, reactionTo, type HitReactionOptions } from './reactions';
import { TOLERANCE } from './spans';

/** The timing of one move, in ticks. `startup`, `active` and `recovery` add up to `total`. */
export interface FrameData {
  /** The ticks before the first on which it can hit: played on tick 1, it hits on tick `startup + 1`. */
  readonly startup: number;
  /** From the first tick on which it can hit to the last, with any gaps. It is 0 for a clip without hitboxes. */
  readonly active: number;
  readonly recovery: number;
  readonly total: number;
  /**
   * How many ticks before its victim the attacker can act again, if every hit lands as early as it can. It is negative
   * if the victim is first, and absent for a clip that loops or has no hitboxes.
   */
  readonly onHit?: number;
  /** The same if every hit is guarded. It is also absent if a hit cannot be guarded. */
  readonly onBlock?: number;
}

/** A hitbox's window, and the first and last ticks of its clip on which it is tested. */
interface Live {
  readonly window: HitboxWindow;
  readonly first: number;
  readonly last: number;
  readonly swing: string | number;
}

/** By their starts. A window that falls between two ticks is tested on the second. */
function liveWindows({ hitboxes = [] }: Clip, tickRate: number): Live[] {
  let [run, runEnd] = [0, -1];
  return [...hitboxes]
    .sort((a, b) => a.from - b.from)
    .map((window) => {
      if (window.group === undefined) {
        if (window.from > runEnd + TOLERANCE) run++;
        runEnd = Math.max(runEnd, window.to);
      }
      const first = ticksFor(window.from, tickRate);
      return { window, first, last: Math.max(first, ticksFor(window.to, tickRate) - 1), swing: window.group ?? run };
    });
}

/** A swing's hit is its strongest. Damage that comes from a stat counts as none, since no fighter is given. */
const strength = ({ window: { damage } }: Live): number => (typeof damage === 'number' ? damage : 0);

/** The hits that one swing lands on a target who stays in reach. */
function hitsOf(swing: readonly Live[], tickRate: number): { tick: number; window: HitboxWindow }[] {
  const hits: { tick: number; window: HitboxWindow }[] = [];
  for (let previous = -Infinity; ;) {
    const chances = swing.flatMap((live) => {
      const { rehitEvery = Infinity } = live.window;
      const again = hits.length === 0 ? 0 : previous + Math.max(1, ticksFor(rehitEvery, tickRate));
      const tick = Math.max(live.first, again);
      return tick <= live.last ? [{ tick, window: live.window, strength: strength(live) }] : [];
    });
    const next = chances.sort((a, b) => a.tick - b.tick || b.strength - a.strength)[0];
    if (!next) return hits;
    hits.push(next);
    previous = next.tick;
  }
}

function measure(clip: Clip, reactions: HitReactionOptions, tickRate: number): FrameData {
  const total = ticksFor(clip.duration, tickRate);
  const windows = liveWindows(clip, tickRate);
  if (windows.length === 0) return { startup: total, active: 0, recovery: 0, total };
  const startup = Math.min(...windows.map(({ first }) => first));
  const end = Math.min(total, Math.max(...windows.map(({ last }) => last + 1)));
  const timing = { startup, active: end - startup, recovery: total - end, total };
  if (clip.loop) return timing;

  const hits = [...new Set(windows.map(({ swing }) => swing))].flatMap((swing) =>
    hitsOf(
      windows.filter((live) => live.swing === swing),
      tickRate,
    ),
  );
  // Hitstop holds both fighters for as long as each other, so it drops out.
  const advantage = (stun: 'hitstun' | 'blockstun', reason?: string): number =>
    hits.reduce((latest, { tick, window }) => {
      const free = tick + 1 + ticksFor(reactionTo(reactions, window.data, stun, reason), tickRate);
      return Math.max(latest, free - total);
    }, -Infinity);
  const isGuardable = hits.every(({ window }) => !window.tags?.some((tag) => tag === 'throw' || tag === 'unblockable'));
  return { ...timing, onHit: advantage('hitstun'), ...(isGuardable && { onBlock: advantage('blockstun', 'guard') }) };
}

/**
 * Works out each clip's startup, active and recovery ticks, and its advantage on hit and on block, by the clip's name.
 *
 * @param reactions - What the game gives to `hitReactions`.
 * @param options.tickRate - The world's. Default: 60.
 * @example frameData([jab], { hitstun: 0.3, blockstun: 0.2 }).jab  // { startup: 4, active: 3, recovery: 11, … }
 */
export function frameData(
  clips: readonly Clip<Dimensions, Amount>[],
  reactions: HitReactionOptions = {},
  options: { readonly tickRate?: number } = {},
): Readonly<Record<string, FrameData>> {
  const clip: Parser<Clip> = (value) => defineClip(value as Clip);
  const checked = parseArgument('frameData', 'clips', list(clip), clips);
  const usual = parseArgument('frameData', 'reactions', reactionOptions(), reactions);
  const { tickRate = 60 } = parseArgument('frameData', 'options', object({ tickRate: optional(positive) }), options);
  return Object.fromEntries(checked.map((one) => [one.name, measure(one, usual, tickRate)]));
}
