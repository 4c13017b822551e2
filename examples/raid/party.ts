/** The four who raid, what each can do, and how a player's wishes become commands. */
import { cmd, useAbility, vec } from 'rx-combat';
import type { AbilityDefinition, Command, EntityDefinition, Snapshot, Vec } from 'rx-combat';
import { ability, content } from './content';

const SPEED = 140;

/** Each member's abilities, by its id. */
export const kits: ReadonlyMap<string, readonly AbilityDefinition[]> = new Map([
  ['tank', [ability('bash'), ability('taunt')]],
  ['healer', [ability('mend')]],
  ['rogue', [ability('stab')]],
  ['mage', [ability('bolt')]],
]);

export const party = [...kits.keys()].map((id, place): EntityDefinition<2> => ({
  ...content.archetypes[id === 'tank' ? 'tank' : 'raider'],
  id,
  position: [90, 190 + 40 * place],
}));

/** What a player wants. Whatever it leaves out stays as it was. */
export interface Intent {
  /** The direction to run in, of any length. Zeros stop. */
  readonly move?: Vec<2>;
  readonly ability?: string;
  /** Default: for an attack the nearest enemy, and otherwise the member itself. */
  readonly target?: string;
}

export function nearestEnemy(snapshot: Snapshot<2>, id: string): string | undefined {
  const member = snapshot.get(id);
  return member && snapshot.nearest(member.position, { enemyOf: id });
}

/** The commands for one member's intent. No intent can outrun its speed, use another's ability, or move the dead. */
export function toCommands(snapshot: Snapshot<2>, id: string, intent: Intent): Command<2>[] {
  const kit = kits.get(id);
  if (!kit || !snapshot.get(id)?.alive) return [];
  const way = intent.move && vec.normalize(intent.move);
  const ability = kit.find(({ name }) => name === intent.ability);
  const target = () => intent.target || (ability?.target === 'enemy' ? nearestEnemy(snapshot, id) : id);
  return [
    way ? cmd.setVelocity(id, vec.scale(way, SPEED)) : [],
    way && vec.length(way) > 0 ? cmd.face(id, way) : [],
    ability ? useAbility(id, ability, { target: target() }) : [],
  ].flat();
}
