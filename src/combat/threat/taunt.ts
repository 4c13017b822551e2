/** What decides a target, strongest first: a leash, a fixate, a taunt, and then the table. */
import { name, nonNegative, object, optional, parse, positive } from '../../parsers';
import { cmd, type CommandOf, type Snapshot } from '../../world';

const FIXATED = 'fixated';

export interface TauntOptions {
  /** Who taunts. */
  readonly source: string;
  /** Who is taunted. */
  readonly target: string;
  /** Seconds for which it must fight the taunter. Default: 3. */
  readonly duration?: number;
}

/**
 * The commands of a taunt: the taunter's threat rises to match the highest in the table, and it is the target for
 * `duration`. After that a rival must overtake it as usual. A fixated enemy takes the threat but does not turn.
 * There are none for an ally, the dead, or one with no table or with the tag `immune:taunt`.
 *
 * @example onFinish: ({ snapshot, entity, target }) => taunt(snapshot, { source: entity, target })
 */
export function taunt(snapshot: Snapshot, options: TauntOptions): CommandOf<'addThreat' | 'setTarget' | 'unmodify'>[] {
  const parser = object<TauntOptions>({ source: name, target: name, duration: optional(nonNegative) });
  const { source, target, duration = 3 } = parse('taunt', parser, options);
  const minds = snapshot.hasThreatTable(target) && snapshot.isEnemy(target, source);
  if (!minds || snapshot.hasTag(target, 'immune:taunt')) return [];
  const rows = snapshot.threat(target);
  const gap = (rows[0]?.threat ?? 0) - (rows.find(({ entity }) => entity === source)?.threat ?? 0);
  const matched = cmd.addThreat(target, source, gap);
  if (snapshot.isPinned(target) && snapshot.hasTag(target, FIXATED)) return [matched];
  // A fixate whose victim has died leaves its tag behind, which must not shield this taunt from the next.
  return [matched, cmd.unmodify(target, FIXATED), cmd.setTarget(target, source, { duration, reason: 'taunt' })];
}

export interface FixateOptions {
  /** Who fixates. */
  readonly entity: string;
  /** On whom. */
  readonly target: string;
  /** Seconds. It ends sooner if the target leaves the table. */
  readonly duration: number;
}

/** The commands that make an entity fight one enemy, whatever the table and any taunt say. Threat does not change. */
export function fixate(options: FixateOptions): CommandOf<'setTarget' | 'modify', never>[] {
  const parser = object<FixateOptions>({ entity: name, target: name, duration: positive });
  const { entity, target, duration } = parse('fixate', parser, options);
  return [
    cmd.setTarget(entity, target, { duration, reason: 'fixate' }),
    cmd.modify(entity, FIXATED, { tags: [FIXATED], duration }),
  ];
}
