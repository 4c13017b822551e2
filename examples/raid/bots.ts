/** Stand-ins for players. Like a player, a bot looks at the world and sends an intent. */
import { abilityStatus, vec, type Snapshot, type Vec } from 'rx-combat';
import { kits, nearestEnemy, type Intent } from './party';

/** The direction that brings a member within range of a place, or zeros once it is. */
export function approach(snapshot: Snapshot<2>, id: string, place: Vec<2> | string, range: number): Vec<2> {
  const [from, to] = [snapshot.get(id)?.position, typeof place === 'string' ? snapshot.get(place)?.position : place];
  return from && to && vec.distance(from, to) > range ? vec.subtract(to, from) : [0, 0];
}

function mostHurt(snapshot: Snapshot<2>): string | undefined {
  const missing = (id: string) => {
    const health = snapshot.get(id)?.health;
    return health?.current ? health.max - health.current : 0;
  };
  return [...kits.keys()].filter((id) => missing(id) > 0).sort((a, b) => missing(b) - missing(a))[0];
}

function targetOf(snapshot: Snapshot<2>, id: string): string | undefined {
  if (id === 'healer') return mostHurt(snapshot);
  const whelp = id === 'tank' ? undefined : snapshot.ids({ behavior: 'whelp', enemyOf: id })[0];
  return whelp ?? (snapshot.isEnemy(id, 'ogre') ? 'ogre' : nearestEnemy(snapshot, id));
}

/** The tank holds the ogre and taunts it back, the healer mends whoever is most hurt, and the others kill whelps first. */
export function bot(snapshot: Snapshot<2>, id: string): Intent {
  const target = targetOf(snapshot, id);
  if (!target) return { move: approach(snapshot, id, 'tank', 180) };
  const kit = kits.get(id) ?? [];
  const isLoose = ![null, id].includes(snapshot.get(target)?.target ?? null);
  const ready = kit.filter((ability) => !abilityStatus(snapshot, id, ability, { target }).refusal);
  const ability = ready.find(({ name }) => name !== 'taunt' || isLoose)?.name;
  return { move: approach(snapshot, id, target, 0.8 * snapshot.amount(id, kit[0]?.range ?? 0)), ability, target };
}
