import type { Keys, Scene } from '../scene';
import { control, options, reactions, type Pad } from './game';

type Player = 'red' | 'blue';

/** What a player holds from one tick to another, both included. */
type Cue = readonly [player: Player, from: number, to: number, pad: Pad];

const tap = (player: Player, tick: number, button: Pad['button']): Cue => [player, tick, tick, { button }];
const hold = (player: Player, from: number, to: number, x: number, y = 0): Cue => [player, from, to, { stick: [x, y] }];
const fireball = (player: Player, tick: number, forward: number): Cue[] => [
  hold(player, tick, tick + 1, 0, 1),
  hold(player, tick + 2, tick + 3, forward, 1),
  [player, tick + 4, tick + 4, { stick: [forward, 0], button: 'punch' }],
];

const BOUT: readonly Cue[] = [
  // Red lands a jab, a cross and the launcher, and another uppercut before blue comes down.
  hold('red', 1, 22, 1),
  hold('blue', 1, 21, -1),
  tap('red', 30, 'punch'),
  tap('red', 38, 'punch'),
  tap('red', 52, 'heavy'),
  hold('red', 84, 96, 1),
  tap('red', 98, 'heavy'),
  // Blue backs off, and their fireballs meet.
  hold('blue', 170, 205, 1),
  ...fireball('red', 210, 1),
  ...fireball('blue', 210, -1),
  // Blue guards the next, and is walked into the corner.
  ...fireball('red', 260, 1),
  hold('blue', 255, 450, 1),
  hold('red', 300, 385, 1),
  // A guarded jab there pushes red back. A low gets under the guard.
  tap('red', 390, 'punch'),
  ['red', 425, 426, { stick: [0, 1] }],
  ['red', 427, 427, { stick: [0, 1], button: 'heavy' }],
  // Blue breaks a throw, throws red in turn, and jumps in with an overhead on a crouching guard.
  hold('red', 465, 478, 1),
  tap('red', 480, 'throw'),
  tap('blue', 487, 'throw'),
  hold('blue', 510, 524, -1),
  tap('blue', 526, 'throw'),
  hold('red', 580, 660, -1, 1),
  hold('blue', 585, 640, -1),
  tap('blue', 592, 'jump'),
  tap('blue', 622, 'punch'),
];

/** A player's pad on one tick of the recorded bout. */
export function padAt(player: Player, tick: number): Pad {
  const cues = BOUT.filter(([who, from, to]) => who === player && from <= tick && tick <= to);
  return cues.reduce<Pad>((pad, cue) => ({ ...pad, ...cue[3] }), {});
}

const BUTTONS = ['jump', 'punch', 'heavy', 'throw'] as const;

function padOf({ held, pressed }: Keys, [left, down, right]: readonly string[], buttons: readonly string[]): Pad {
  const isHeld = (code = ''): number => Number(held.has(code));
  return {
    stick: [isHeld(right) - isHeld(left), isHeld(down)],
    button: BUTTONS[buttons.findIndex((key) => pressed.has(key))],
  };
}

export const scene: Scene<2> = {
  title: 'Fighter',
  summary:
    'Two players. Hold back to guard. Down and heavy is a low, and down, down-forward, forward and punch is a fireball.',
  options,
  reactions,
  ticks: 680,
  script: ({ tick }) => [...control('red', padAt('red', tick + 1)), ...control('blue', padAt('blue', tick + 1))],
  keyboard: {
    legend: {
      'W A S D': 'red moves',
      F: 'red punch',
      G: 'red heavy',
      H: 'red throw',
      '↑ ← ↓ →': 'blue moves',
      J: 'blue punch',
      K: 'blue heavy',
      L: 'blue throw',
    },
    play: (_, keys) => [
      ...control('red', padOf(keys, ['KeyA', 'KeyS', 'KeyD'], ['KeyW', 'KeyF', 'KeyG', 'KeyH'])),
      ...control('blue', padOf(keys, ['ArrowLeft', 'ArrowDown', 'ArrowRight'], ['ArrowUp', 'KeyJ', 'KeyK', 'KeyL'])),
    ],
  },
};
