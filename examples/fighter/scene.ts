import type { Keys, Scene } from '../scene';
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
export function padAt(player: Player, tick: number): Pad {
  return BOUT.find(([who, from, to]) => who === player && from <= tick && tick <= to)?.[3] ?? {};
}

const BUTTONS = ['punch', 'heavy', 'parry'] as const;

function padOf({ held, pressed }: Keys, left: string, right: string, guard: string, buttons: readonly string[]): Pad {
  return {
    walk: Number(held.has(right)) - Number(held.has(left)),
    guard: held.has(guard),
    button: BUTTONS[buttons.findIndex((key) => pressed.has(key))],
  };
}

export const scene: Scene<2> = {
  title: 'Fighter',
  summary: 'Two players: a three-hit combo, a block, a parry, a trade and a double knockout.',
  options,
  ticks: 500,
  script: ({ tick }) => [...control('red', padAt('red', tick + 1)), ...control('blue', padAt('blue', tick + 1))],
  keyboard: {
    legend: {
      'A D': 'red walks',
      S: 'red guards',
      F: 'red punch',
      G: 'red uppercut',
      H: 'red parry',
      '← →': 'blue walks',
      '↓': 'blue guards',
      J: 'blue punch',
      K: 'blue uppercut',
      L: 'blue parry',
    },
    play: (_, keys) => [
      ...control('red', padOf(keys, 'KeyA', 'KeyD', 'KeyS', ['KeyF', 'KeyG', 'KeyH'])),
      ...control('blue', padOf(keys, 'ArrowLeft', 'ArrowRight', 'ArrowDown', ['KeyJ', 'KeyK', 'KeyL'])),
    ],
  },
};
