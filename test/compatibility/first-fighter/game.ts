/** A two-player fighter, seen from the side. Units are pixels, y is down, and times are frames at 60 a second. */
import { filter, map } from 'rxjs';
import { chipDamage, clash, combos, comboScaling, guard, hitReactions, moves, parry, press } from 'rx-combat';
import { box, cmd, defineClip } from 'rx-combat';
import type { Command, EntityDefinition, HitboxWindow, Rule, Vec, WorldOptions } from 'rx-combat';

const frames = (count: number) => count / 60;
const during = (from: number, to: number) => ({ from: frames(from), to: frames(to) });
const fist = (from: number, to: number, offset: Vec<2>, damage: number): HitboxWindow<2> => {
  return { name: 'fist', ...during(from, to), shape: box([40, 16]), offset, turn: 'mirror', damage };
};

const jab = defineClip({
  name: 'jab',
  duration: frames(18),
  hitboxes: [fist(4, 7, [40, -15], 10)],
  cancels: [
    { ...during(4, 14), on: 'hit', into: ['cross'] },
    { ...during(4, 14), on: 'block', into: ['cross'] },
  ],
});

const cross = defineClip({
  name: 'cross',
  duration: frames(24),
  motion: [{ ...during(0, 6), move: [12, 0], turn: 'mirror' }],
  hitboxes: [fist(6, 9, [44, -15], 15)],
  cancels: [{ ...during(6, 18), on: 'hit', into: ['uppercut'] }],
});

// The fist rises from frame to frame, and its two windows are one swing.
const heavy = { priority: 1, data: { hitstop: frames(10), knockback: 60 } };
const uppercut = defineClip({
  name: 'uppercut',
  duration: frames(36),
  motion: [{ ...during(0, 8), move: [16, 0], turn: 'mirror' }],
  hitboxes: [
    { ...fist(8, 10, [40, -10], 25), ...heavy },
    { ...fist(10, 13, [32, -40], 25), ...heavy },
  ],
});

const deflect = defineClip({ name: 'deflect', duration: frames(24), windows: [{ tag: 'parry', ...during(0, 8) }] });

/** A fighter in the middle of a move can neither walk nor guard. */
const commitment: Rule<2> = (rule) =>
  rule.animationEvent$.pipe(
    filter(({ type }) => type === 'start' || type === 'end'),
    map(({ type, entity }) =>
      type === 'start' ? cmd.modify(entity, 'busy', { tags: ['busy'], speed: 0 }) : cmd.unmodify(entity, 'busy'),
    ),
  );

const knockout: Rule<2> = (rule) => rule.death$.pipe(map(({ entity }) => cmd.modify(entity, 'down', { speed: 0 })));

const fighter = (id: string, x: number): EntityDefinition<2> => {
  return { id, position: [x, -40], facing: [-x, 0], shape: box([40, 80]), health: 100 };
};

export const options: WorldOptions<2> = {
  dimensions: 2,
  clips: [jab, cross, uppercut, deflect],
  entities: [
    fighter('red', -90),
    fighter('blue', 90),
    { id: 'floor', position: [0, 10], shape: box([640, 20]), body: 'static' },
    { id: 'left wall', position: [-310, -100], shape: box([20, 200]), body: 'static' },
    { id: 'right wall', position: [310, -100], shape: box([20, 200]), body: 'static' },
  ],
  rules: {
    moves: moves({ buttons: { punch: [jab, cross, uppercut], heavy: [uppercut], parry: [deflect] } }),
    reactions: hitReactions({
      hitstop: frames(6),
      hitstun: frames(18),
      knockback: 10,
      blockstun: frames(10),
      pushback: 8,
      parryStun: frames(30),
    }),
    chip: chipDamage({ share: 0.2 }),
    combos: combos(),
    commitment,
    knockout,
  },
  resolve: {
    hit: { clash: clash(), parry: parry(), guard: guard({ unless: ['stunned', 'busy'] }), scaling: comboScaling() },
  },
};

/** One player's controller on one tick. */
export interface Pad {
  /** −1 is left and 1 is right. */
  readonly walk?: number;
  readonly guard?: boolean;
  /** The button that has just gone down. */
  readonly button?: 'punch' | 'heavy' | 'parry';
}

/** What a pad asks of its fighter. It needs no snapshot, so the same commands hold after a rollback. */
export const control = (id: string, { walk = 0, guard, button }: Pad): Command<2>[] => [
  cmd.setVelocity(id, [walk * 180, 0]),
  guard ? cmd.modify(id, 'guard', { tags: ['guard'], speed: 0 }) : cmd.unmodify(id, 'guard'),
  ...(button ? [press(id, button)] : []),
];
