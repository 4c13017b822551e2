/** The battle with stats, a pool and a modifier on each fighter, and the battle under `combatKit`, beside the plain one. */
import { filter, map, merge } from 'rxjs';
import { cmd, combatKit, defineClip, type Rule } from 'rx-combat';
import { alternate, figure } from './measure';
import { costRow, type Row } from './row';
import { runBattle, type Variant } from './scenes/battle';

const FIGHTERS = 5000;

const sword = (id: string) => cmd.modify(id, 'sword', { stats: { strength: { add: 1 } } });

const arm: Rule<2> = (rule) =>
  merge(
    rule.beforeMove$.pipe(
      filter(({ tick }) => tick === 1),
      map(({ snapshot }) => snapshot.ids().map(sword)),
    ),
    rule.spawn$.pipe(map(({ entity }) => sword(entity))),
  );

/** With its sword a fighter's attack is the plain battle's 10. Its stamina is refilling for as long as it lives. */
const geared: Variant = {
  fighter: {
    stats: { strength: 4, attack: { stat: 'strength', times: 2 } },
    pools: { stamina: { max: 100, perSecond: 1, start: 0 } },
  },
  options: ({ clips, rules, ...plain }) => ({
    ...plain,
    clips: clips!.map((clip) =>
      defineClip({ ...clip, hitboxes: clip.hitboxes!.map((blade) => ({ ...blade, damage: { stat: 'attack' } })) }),
    ),
    rules: { ...rules, arm },
  }),
};

const kitted: Variant = { options: (plain) => ({ ...plain, ...combatKit<2>({ rules: plain.rules }) }) };

export default async function (): Promise<Row[]> {
  const [plain, stats, kit] = [runBattle(FIGHTERS), runBattle(FIGHTERS, geared), runBattle(FIGHTERS, kitted)];
  // A round is a whole number of the sensors' six-tick cycles.
  const times = alternate({ plain: plain.step, stats: stats.step, kit: kit.step }, { rounds: 40, calls: 6 });
  for (const side of [plain, stats, kit]) side.dispose();
  if (plain.deaths === 0 || [stats, kit].some(({ deaths }) => deaths !== plain.deaths))
    throw new Error('The three battles did not go the same way.');
  const work = `battle of ${figure(FIGHTERS)}`;
  return [
    costRow(`${work}, each with stats, a pool and a modifier`, times.stats, 'plain', times.plain, 1.2),
    { ...costRow(`${work} under combatKit`, times.kit, 'plain', times.plain, Infinity), target: '' },
  ];
}
