import { filter, map } from 'rxjs';
import { sphere, type Dimensions } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import { flag, nonNegative, object, optional, parse } from '../../parsers';
import { cmd, type Command, type EventOf } from '../../world';
import { asRule } from '../any-world';
import { perEntity, type PerEntity } from '../values';

export interface CallForHelpOptions<D extends Dimensions = Dimensions, Data = unknown> {
  /** It reaches the allies whose shape touches this sphere. With 0 the entity does not call. */
  readonly radius: PerEntity<number, D, Data>;
  /** Whether static solids stop the call. Default: false. */
  readonly lineOfSight?: boolean;
  /** Whether those who come call others in turn, all on one tick. Default: false. */
  readonly chain?: boolean;
}

/**
 * The rule that brings allies into a fight. When an entity takes its first target, each ally in reach that has a threat
 * table and no target takes that one too, at 0 threat and on the same tick, with the reason `'help'`.
 *
 * @example rules: { help: callForHelp({ radius: 150 }) }
 */
export function callForHelp<D extends Dimensions = Dimensions, Data = unknown>(
  options: CallForHelpOptions<NoInfer<D>, NoInfer<Data>>,
): AnyWorldRule {
  const parser = object({
    radius: perEntity('callForHelp', 'radius', nonNegative),
    lineOfSight: optional(flag),
    chain: optional(flag),
  });
  const { radius, lineOfSight, chain } = parse('callForHelp', parser, options);

  function call({ snapshot, entity, target }: EventOf<'aggro'>): Command[] {
    const caller = snapshot.get(entity);
    const reach = caller?.alive ? radius(caller) : 0;
    if (reach === 0) return [];
    const comes = (ally: string): boolean =>
      snapshot.hasThreatTable(ally) &&
      snapshot.isAlly(ally, entity) &&
      snapshot.isEnemy(ally, target) &&
      snapshot.get(ally)!.target === null &&
      !snapshot.isPinned(ally) &&
      (!lineOfSight || snapshot.lineOfSight(entity, ally));
    return snapshot
      .overlap(sphere(reach), caller!.position)
      .filter(comes)
      .flatMap((ally) => [cmd.addThreat(ally, target!, 0), cmd.setTarget(ally, target, { reason: 'help' })]);
  }

  return asRule((rule) =>
    rule.aggro$.pipe(
      filter((event) => event.previous === null),
      filter((event) => event.reason !== 'help' || !!chain),
      map(call),
    ),
  );
}
