/** The four who raid, what each can do, and how a player's wishes become commands. */
import { cmd, defineAbility, sphere, taunt, useAbility, vec } from 'rx-combat';
import type { Ability, Command, EntityDefinition, Snapshot, Vec } from 'rx-combat';

const SPEED = 140;

const attack = (name: string, amount: number, limits: Pick<Ability, 'range' | 'cooldown' | 'castTime'>, threat = 0) =>
  defineAbility({
    name,
    target: 'enemy',
    lineOfSight: true,
    ...limits,
    onFinish: ({ entity, target }) => [
      threat > 0 ? cmd.addThreat(target, entity, threat) : [],
      cmd.damage({ source: entity, target, amount }),
    ],
  });

const provoke = defineAbility({
  name: 'taunt',
  target: 'enemy',
  range: 250,
  cooldown: 5,
  onFinish: ({ snapshot, entity, target }) => taunt(snapshot, { source: entity, target }),
});

const mend = defineAbility({
  name: 'mend',
  target: 'ally',
  range: 260,
  castTime: 1.2,
  interruptOn: ['move'],
  onFinish: ({ entity, target }) => cmd.heal({ source: entity, target, amount: 45 }),
});

/** Each member's abilities, by its id. */
export const kits: ReadonlyMap<string, readonly Ability[]> = new Map([
  ['tank', [attack('bash', 10, { range: 60, cooldown: 1 }, 12), provoke]],
  ['healer', [mend]],
  ['rogue', [attack('stab', 14, { range: 60, cooldown: 0.5 })]],
  ['mage', [attack('bolt', 32, { range: 260, castTime: 1.4 })]],
]);

export const party = [...kits.keys()].map((id, place): EntityDefinition<2> => ({
  id,
  position: [90, 190 + 40 * place],
  shape: sphere(12),
  faction: 'party',
  health: id === 'tank' ? 300 : 120,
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
