/** Rules keep ids in their rows, and an id outlasts a life. These let a rule drop what was aimed at the last one. */
import { merge, mergeMap, type Observable } from 'rxjs';
import type { RuleContext } from '../streams';
import type { EventOf, Snapshot, TableDefinition } from '../world';

/**
 * For each spawn or revival, the keys of the rows that were aimed at that id before its round. It reads the table once
 * a round, however many spawn.
 */
export function aimedAtLastLife<Row>(
  rule: RuleContext,
  table: TableDefinition<Row>,
  targetOf: (row: Row) => string | null | undefined,
): Observable<string> {
  let round: Snapshot | undefined;
  const byTarget = new Map<string, string[]>();
  function keysFor({ snapshot, entity }: EventOf<'spawn' | 'revive'>): string[] {
    if (round !== snapshot) {
      round = snapshot;
      byTarget.clear();
      for (const [key, row] of snapshot.rows(table)) {
        const target = targetOf(row);
        if (target && !byTarget.get(target)?.push(key)) byTarget.set(target, [key]);
      }
    }
    return byTarget.get(entity) ?? [];
  }
  return merge(rule.spawn$, rule.revive$).pipe(mergeMap(keysFor));
}
