/** An ogre in its lair. At half health it calls two whelps and starts to stamp; dragged too far, it goes home and heals. */
import { map } from 'rxjs';
import { behavior, cmd, combatKit, leash } from 'rx-combat';
import type { BehaviorContext, Vec, WorldOptions } from 'rx-combat';
import { border, walls } from '../top-down';
import { ability, content } from './content';
import { party } from './party';

/** Closes on its target, swings, and gets its breath back. */
const melee = (clip: string, within: number, rest: number) =>
  behavior<2>((b) => b.sequence(b.try(b.moveTo((c) => c.target, { within })), b.play(clip), b.wait(rest)));

const whelp = (id: string, position: Vec<2>) => ({ ...content.archetypes.whelp, id, position });

const isEnraged = (c: BehaviorContext<2>) => c.target !== null && c.health.current <= c.health.max / 2;

const ogre = behavior<2>((b) =>
  b.select({
    // The leash walks it home. This makes the next attempt a fresh fight.
    evade: b.while(
      (c) => c.hasTag('evading'),
      b.do((c) => c.snapshot.ids({ behavior: 'whelp' }).map((id) => cmd.despawn(id))),
      b.forget(),
      b.idle(),
    ),
    summon: b.once(
      isEnraged,
      b.play('roar'),
      b.do([cmd.spawn(whelp('whelp1', [740, 60])), cmd.spawn(whelp('whelp2', [740, 440]))]),
    ),
    frenzy: b.while(isEnraged, b.use(ability('stamp')), melee('smash', 50, 0.4)),
    fight: b.while((c) => c.target, melee('smash', 50, 0.9)),
    sleep: b.idle(),
  }),
);

export const options: WorldOptions<2> = {
  dimensions: 2,
  behaviors: {
    ogre,
    whelp: behavior<2>((b) => b.select({ fight: b.while((c) => c.target, melee('bite', 28, 0.5)) })),
  },
  entities: [
    ...walls([...border, [220, 10, 20, 130], [220, 360, 20, 130], [420, 70, 40, 40], [420, 390, 40, 40]]),
    ...party,
    { ...content.archetypes.ogre, id: 'ogre', position: [620, 250], facing: [-1, 0] },
  ],
  ...combatKit<2>({
    ...content,
    rules: {
      leash: leash({ range: ({ id }) => (id === 'ogre' ? 340 : Infinity), heal: true }),
      fall: (rule) => rule.death$.pipe(map(({ entity }) => cmd.halt(entity))),
    },
  }),
};
