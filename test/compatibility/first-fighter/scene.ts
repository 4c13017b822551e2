/** The fighter of the first release, which uses nothing newer. */
import { control, options, type Pad } from './game';

type Player = 'red' | 'blue';

/** What a player holds from one tick to another, both included. */
type Cue = readonly [player: Player, from: number, to: number, pad: Pad];

const tap = (player: Player, tick: number, button: Pad['button']): Cue => [player, tick, tick, { button }];
const combo = (player: Player, tick: number) => [0, 8, 22].map((delay) => tap(player, tick + delay, 'punch'));
const closeIn = (tick: number, ticks: number): Cue[] => [
  ['red', tick, tick + ticks - 1, { walk: 1 }],
  ['blue', tick, tick + ticks - 1, { walk: -1 }],
];

const BOUT: readonly Cue[] = [
  // Red lands jab, cross and uppercut.
  ...closeIn(1, 21),
  ...combo('red', 30),
  // Blue guards a jab.
  ...closeIn(120, 9),
  ['blue', 135, 165, { guard: true }],
  tap('red', 140, 'punch'),
  // Blue parries the next, and answers with the same three hits.
  ...closeIn(175, 1),
  tap('red', 185, 'punch'),
  tap('blue', 186, 'parry'),
  ...combo('blue', 216),
  // They trade jabs, and then uppercuts until both fall.
  ...closeIn(310, 9),
  tap('red', 325, 'punch'),
  tap('blue', 325, 'punch'),
  tap('red', 370, 'heavy'),
  tap('blue', 370, 'heavy'),
  ...closeIn(420, 18),
  tap('red', 445, 'heavy'),
  tap('blue', 445, 'heavy'),
];

/** A player's pad on one tick of the recorded bout. */
function padAt(player: Player, tick: number): Pad {
  return BOUT.find(([who, from, to]) => who === player && from <= tick && tick <= to)?.[3] ?? {};
}

export const scene = {
  options,
  ticks: 500,
  script: ({ tick }) => [...control('red', padAt('red', tick + 1)), ...control('blue', padAt('blue', tick + 1))],
};
