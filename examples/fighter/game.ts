/** A two-player fighter, seen from the side. Units are pixels, y is down, and times are frames at 60 a second. */
import { filter, map } from 'rxjs';
import { box, cmd, combatKit, defineClip, launch, press, sphere, stick } from 'rx-combat';
import type { AttackDefinition, CancelWindow, Command, EntityDefinition, Rule, Vec, WorldOptions } from 'rx-combat';

const frames = (count: number) => count / 60;
const during = (from: number, to: number) => ({ from: frames(from), to: frames(to) });

type Timing = [startup: number, active: number, recovery: number];

function strike(name: string, timing: Timing, offset: Vec<2>, attack: AttackDefinition, cancels?: CancelWindow[]) {
  const [from, active, rest] = timing;
  const fist = { name: 'fist', ...during(from, from + active), shape: box([40, 16]), offset, ...attack };
  const duration = frames(from + active + rest);
  return defineClip<2>({ name, duration, hitboxes: [{ ...fist, turn: 'mirror' }], cancels });
}

const jab = strike('jab', [4, 3, 11], [40, -15], { damage: 10 }, [
  { ...during(4, 14), on: 'hit', into: ['cross'] },
  { ...during(4, 14), on: 'block', into: ['cross'] },
]);
const cross = strike('cross', [6, 3, 15], [52, -15], { damage: 12 }, [
  { ...during(6, 18), on: 'hit', into: ['uppercut', 'cast'] },
]);
const flying = { stunUntilLanding: true, knockback: 0 };
const uppercut = strike('uppercut', [8, 4, 12], [60, -35], { damage: 15, data: { ...flying, launch: [30, -720] } });
const sweep = strike('sweep', [7, 3, 20], [48, 30], { damage: 10, tags: ['low'] });
const dive = strike('dive', [4, 8, 6], [34, 28], { damage: 10, tags: ['overhead'] });
const toss = strike('toss', [3, 2, 20], [30, 0], {
  damage: 15,
  tags: ['throw'],
  data: { ...flying, launch: [240, -420] },
});

const cast = defineClip({ name: 'cast', duration: frames(32), markers: [{ name: 'fireball', at: frames(10) }] });
const jump = defineClip({ name: 'jump', duration: frames(3), markers: [{ name: 'leap', at: frames(3) }] });

const markers: Rule<2> = (rule) =>
  rule.animationEvent$.pipe(
    filter(({ type }) => type === 'marker'),
    map(({ name, entity }) => {
      if (name === 'leap') return cmd.jump(entity, { height: 110 });
      return name === 'fireball' ? launch('fireball', { source: entity }) : [];
    }),
  );

const squareUp: Rule<2> = (rule) =>
  rule.tick$.pipe(
    filter(({ tick }) => tick === 1),
    map(() => [cmd.lockOn('red', 'blue'), cmd.lockOn('blue', 'red')]),
  );

export const reactions = {
  hitstop: frames(6),
  hitstun: frames(18),
  knockback: 10,
  blockstun: frames(10),
  pushback: 14,
  cornerPush: true,
};

const fighter = (id: string, x: number): EntityDefinition<2> => {
  return { id, position: [x, -40], facing: [-x, 0], shape: box([40, 80]), health: 150, character: {} };
};

export const options: WorldOptions<2> = {
  dimensions: 2,
  gravity: [0, 1800],
  entities: [
    fighter('red', -90),
    fighter('blue', 90),
    { id: 'floor', position: [0, 10], shape: box([640, 20]), body: 'static' },
    { id: 'left wall', position: [-310, -130], shape: box([20, 260]), body: 'static' },
    { id: 'right wall', position: [310, -130], shape: box([20, 260]), body: 'static' },
  ],
  ...combatKit<2>({
    clips: [jab, cross, uppercut, sweep, dive, toss, cast, jump],
    projectiles: [{ name: 'fireball', shape: sphere(12), speed: 360, damage: 12, clashes: true }],
    moves: {
      rooted: true,
      stances: { guard: '14', crouching: '123' },
      buttons: {
        punch: [{ clip: dive, inAir: true }, { clip: cast, motion: '236' }, jab, cross],
        heavy: [{ clip: dive, inAir: true }, { clip: sweep, requires: ['crouching'] }, uppercut],
        throw: [toss],
        jump: [{ clip: jump, inAir: false }],
      },
    },
    reactions,
    guard: { inAir: false },
    throws: { pushback: 30 },
    juggleLimit: 3,
    chipDamage: { share: 0.2 },
    comboScaling: {},
    rules: { markers, squareUp },
  }),
};

/** One player's controller on one tick. */
export interface Pad {
  /** Right and down are 1, and left and up are −1. Holding away from the opponent guards. */
  readonly stick?: Vec<2>;
  /** The button that has just gone down. */
  readonly button?: 'punch' | 'heavy' | 'throw' | 'jump';
}

/** What a pad asks of its fighter. It needs no snapshot, so the same commands hold after a rollback. */
export const control = (id: string, { stick: [x, y] = [0, 0], button }: Pad): Command<2>[] => [
  stick(id, [x, y]),
  cmd.walk(id, [y > 0 ? 0 : x * 180, 0]),
  ...(button ? [press(id, button)] : []),
];
