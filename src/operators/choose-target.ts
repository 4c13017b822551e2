import type { OperatorFunction } from 'rxjs';
import { numberThat, object, optional, parse } from '../check';
import { flatMap } from '../streams/flat-map';
import { cmd, type CommandOf, type Snapshot, type ThinkEvent, type Threat } from '../world';

export interface ChooseTargetOptions {
  /** The percentage of the target's threat that a rival must pass. Default: 110. */
  readonly meleePercent?: number;
  /** The same, for a rival beyond the table's `meleeRange`. Default: 130. */
  readonly rangedPercent?: number;
}

/** The first of some rows in table order, with ties going to the nearer. */
function leader(snapshot: Snapshot, id: string, rows: readonly Threat[]): string | null {
  let best: string | null = null;
  let nearest = Infinity;
  for (const { entity, threat } of rows) {
    if (threat < rows[0]!.threat) break;
    const distance = snapshot.distance(id, entity);
    if (distance < nearest) [best, nearest] = [entity, distance];
  }
  return best;
}

function whyLost(snapshot: Snapshot, target: string | null): string {
  if (target === null) return 'acquired';
  const entity = snapshot.get(target);
  return !entity ? 'despawned' : entity.alive ? 'lost' : 'died';
}

/**
 * Chooses each entity's target from its threat table. With no target, the highest threat wins. Otherwise a rival must
 * pass 110% of the target's threat, or 130% from beyond `meleeRange`. Ties go to the nearer, then the lower id.
 * A pinned target holds.
 *
 *     threat of a, b   100, 0   100, 110   100, 111
 *     chooseTarget()   a        -          b
 *
 * @example rule.think$.pipe(chooseTarget())
 */
export function chooseTarget(options: ChooseTargetOptions = {}): OperatorFunction<ThinkEvent, CommandOf<'setTarget'>> {
  const percent = optional(numberThat('a percentage, 100 or more', (value) => value >= 100));
  const parser = object<ChooseTargetOptions>({ meleePercent: percent, rangedPercent: percent });
  const { meleePercent = 110, rangedPercent = 130 } = parse('chooseTarget', parser, options);

  function choose(snapshot: Snapshot, id: string): CommandOf<'setTarget'> | [] {
    if (snapshot.isPinned(id)) return [];
    const { target, threat: { meleeRange = Infinity } = {} } = snapshot.get(id)!;
    const rows = snapshot.threat(id);
    const current = rows.find(({ entity }) => entity === target);
    if (!current) return cmd.setTarget(id, leader(snapshot, id, rows), { reason: whyLost(snapshot, target) });
    // Percentages keep whole numbers exact: 100 * 1.1 is not 110 in binary.
    const rivals = rows.filter(
      ({ entity, threat }) =>
        threat > current.threat &&
        threat * 100 > current.threat * (snapshot.distance(id, entity) <= meleeRange ? meleePercent : rangedPercent),
    );
    return rivals.length === 0 ? [] : cmd.setTarget(id, leader(snapshot, id, rivals), { reason: 'overtaken' });
  }

  return flatMap(({ snapshot, review }) => review.flatMap((id) => choose(snapshot, id)));
}
