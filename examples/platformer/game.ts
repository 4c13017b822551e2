/** A platformer on a level from Tiled. Units are pixels, and y is down. */
import { box, capsule, cmd, combatKit, behavior, defineClip, ifPossible, press, vec } from 'rx-combat';
import type { Command, WorldOptions } from 'rx-combat';
import { fromTiled } from 'rx-combat/importers';
import level from './level.json' with { type: 'json' };

const swing = { name: 'blade', from: 0.03, to: 0.15, damage: 1 };
const slash = defineClip<2>({
  name: 'slash',
  duration: 0.25,
  hitboxes: [{ ...swing, shape: box([24, 22]), offset: [18, 2] }],
});
const downSlash = defineClip<2>({
  name: 'downSlash',
  duration: 0.25,
  hitboxes: [{ ...swing, shape: box([20, 22]), offset: [0, 22], data: { bounce: 44 } }],
});

/** Goes to and fro, this far to each side of its home. One that meets an edge first turns there. */
const pace = (left: number, right: number) =>
  behavior<2>((b) =>
    b.patrol(({ self }) => [vec.add(self.home, [right, 0]), vec.add(self.home, [-left, 0])], { pause: 0.4 }),
  );

const harm = { damage: 1, data: { launch: [0, -300], knockback: 0 } };

const entities = fromTiled(level, {
  classes: {
    Ledge: { oneWay: true },
    Spikes: { touch: harm, hittable: true, faction: 'cave' },
    Ferry: { role: 'solid', body: 'kinematic', speed: 70, behavior: 'ferry' },
    Exit: 'trigger',
    Hero: {
      role: 'spawn',
      shape: capsule({ radius: 6, height: 24 }),
      character: { stepHeight: 4, maxFallSpeed: 420 },
      health: 5,
      faction: 'hero',
    },
    Crawler: {
      role: 'spawn',
      shape: box([18, 12]),
      character: { stopAtLedges: true },
      health: 2,
      faction: 'cave',
      touch: { damage: 1 },
      speed: 50,
      behavior: 'crawler',
    },
  },
});

export const options: WorldOptions<2> = {
  dimensions: 2,
  gravity: [0, 1100],
  // Those that have a name in the map go by it.
  entities: entities.map((entity) => ({ ...entity, id: entity.data?.tiled.name || entity.id })),
  behaviors: { crawler: pace(500, 500), ferry: pace(0, 104) },
  ...combatKit<2>({
    clips: [slash, downSlash],
    moves: { buttons: { slash: [slash], downSlash: [{ clip: downSlash, inAir: true }, slash] } },
    reactions: { hitstop: 0.05, hitstun: 0.2, knockback: 16 },
    invulnerableAfterHit: (entity) => (entity.id === 'hero' ? 1 : 0),
  }),
};

/** The controller on one tick. */
export interface Pad {
  /** −1 is left, and 1 is right. */
  readonly x: number;
  readonly isDown?: boolean;
  /** Letting go of the jump button cuts a jump short. */
  readonly holdsJump?: boolean;
  /** The button that has just gone down. */
  readonly button?: 'jump' | 'slash';
}

export function control({ x, isDown, holdsJump, button }: Pad): Command<2>[] {
  const commands: Command<2>[] = [cmd.walk('hero', [x * 130, 0], { acceleration: 1400, face: true })];
  if (button === 'jump') commands.push(isDown ? cmd.drop('hero') : cmd.jump('hero', { height: 54 }));
  if (button === 'slash') commands.push(press('hero', isDown ? 'downSlash' : 'slash'));
  if (!holdsJump) commands.push(cmd.cutJump('hero'));
  // A player may well press jump in mid-air, so a refusal is no news.
  return commands.map(ifPossible);
}
