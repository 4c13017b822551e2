/** An upright box, seen from the side, drawn as a boxer who fills it. */
import type { Entity } from 'rx-combat';
import type { Point } from 'rx-combat/debug';
import type { Brush } from './brush';
import { INK } from './palette';

/** Poses are drawn facing right, about the middle of a body that is twice this high. */
const HALF_HEIGHT = 40;
/** The share of its height that it keeps when it crouches. */
const CROUCH = 0.75;
const GLOVE = 7;
const SHOULDER: Point = [1, -12];
const HIP: Point = [-2, 7];

type Arm = readonly [elbow: Point, glove: Point];

// prettier-ignore
const ARMS = {
  ready: [[[11, -1], [21, -12]], [[1, 2], [12, -5]]],
  guard: [[[15, -6], [19, -19]], [[11, -5], [15, -27]]],
  limp: [[[11, -1], [19, 7]], [[-8, -2], [-9, 11]]],
} satisfies Record<string, [far: Arm, near: Arm]>;

interface Boxer {
  readonly entity: Entity;
  readonly color: string;
  readonly flash: number;
  /** Half its height, in pixels. */
  readonly down: number;
  /** The pixel that its fist reaches, while it has a live hitbox. */
  readonly fist: Point | undefined;
}

function shade(color: string, towards: string, share: number): string {
  const channel = (hex: string, i: number): number => parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16);
  return `rgb(${[0, 1, 2].map((i) => channel(color, i) * (1 - share) + channel(towards, i) * share)})`;
}

export function paintBoxer(brush: Brush, { entity, color, flash, down, fist }: Boxer): void {
  const { context } = brush;
  const { alive, tags, position, velocity, clip } = entity;
  const [[x, y], scale] = [brush.at(position), down / HALF_HEIGHT];
  const side = brush.heading(entity.facing)[0] < 0 ? -1 : 1;
  const isHurt = !alive || tags.includes('hitstun');
  const shield = tags.includes('parry') ? INK.alarm : tags.includes('guard') ? INK.block : undefined;
  const skin = alive ? shade(color, '#ffffff', 0.6 * flash) : shade(color, INK.dead, 0.6);
  const shadow = shade(alive ? color : INK.dead, INK.floor, 0.38);
  const leather = shade(color, alive ? '#ffffff' : INK.dead, 0.75);
  const limb = (ink: string, width: number, ...joints: Point[]): void => void brush.path(joints).stroke(ink, width);
  const arm = (ink: string, [elbow, glove]: Arm): void => {
    brush.path([SHOULDER, elbow, glove]).stroke(shadow, 9).stroke(ink, 7);
    brush.circle(glove, GLOVE).stroke(shadow, 2).fill(leather);
  };

  context.save();
  context.lineCap = context.lineJoin = 'round';
  context.translate(x, y);
  context.scale(side * scale, scale);
  if (!alive) context.transform(0, -1, 1, 0, -22, 26);
  else if (tags.includes('crouching')) context.transform(1, 0, 0, CROUCH, 0, HALF_HEIGHT * (1 - CROUCH));
  const stride = !alive ? 7 : velocity[0] !== 0 && !clip ? 5 + 5 * Math.sin(position[0] / 7) : 0;
  limb(shadow, 10, HIP, [-7 + stride, 21], [-15 + 1.6 * stride, 35]);
  limb(skin, 10, HIP, [10 - stride / 2, 20], [11 - stride, 35]);
  if (alive && isHurt) context.rotate(-0.3);

  const [far, near] = ARMS[isHurt ? 'limp' : shield ? 'guard' : 'ready'];
  const reach: Point | undefined = fist && [((fist[0] - x) * side) / scale, (fist[1] - y) / scale];
  arm(
    shadow,
    reach
      ? [
          [4, 2],
          [12, 1],
        ]
      : far,
  );
  limb(skin, 20, [0, -9], HIP);
  brush.circle([3, -29], 10.5).stroke(shadow, 1.5).fill(skin);
  limb(leather, 3, [-6, -33], [11.5, -33]);
  limb(leather, 2.5, [-15, -26], [-7, -33], [-16, -32]);
  if (isHurt) limb(INK.halo, 1.5, [7, -28], [10.5, -27]);
  else brush.circle([9, -27.5], 1.7).fill(INK.halo);
  arm(skin, reach ? [[(SHOULDER[0] + reach[0]) * 0.6, Math.max(reach[1], SHOULDER[1]) + 1], reach] : near);
  if (shield) {
    context.beginPath();
    context.ellipse(0, -6, 33, 44, 0, -0.8, 0.8);
    brush.stroke(shield, 3, 0.9);
  }
  context.restore();
}
