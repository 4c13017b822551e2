/** What abilities need of their world, and how they survive a patch. */
import { show } from '../../parsers';
import type { Declaration } from '../../streams';
import { cmd, type Command, type Patch, type Snapshot } from '../../world';
import { renameIn } from '../definitions';
import { request, type AbilityDefinition } from './ability';
import { fullOn, recharges } from './charges';
import { casts, timerOf } from './status';

function migrateCasts(snapshot: Snapshot, patch: Patch): Command[] {
  return snapshot.rows(casts).flatMap(([id, cast]): Command[] => {
    const ability = patch.replaced.includes(id) ? undefined : patch.need('abilities', cast.use.ability);
    if (ability === cast.use.ability) return [];
    if (ability === undefined) return [cmd.setRow(casts, id, undefined), cmd.cancel(timerOf(id))];
    return [cmd.setRow(casts, id, { ...cast, use: { ...cast.use, ability } })];
  });
}

function migrateCooldowns(snapshot: Snapshot, patch: Patch): Command[] {
  return snapshot.rows(recharges).flatMap(([id, row]) => {
    const kept = Object.entries(row).flatMap(([saved, recharge]) => {
      const ability =
        fullOn(recharge) > snapshot.tick ? patch.need('abilities', saved) : patch.translate('abilities', saved);
      return ability === undefined ? [] : [[ability, recharge] as const];
    });
    const now = Object.fromEntries(kept);
    return JSON.stringify(now) === JSON.stringify(row) ? [] : cmd.setRow(recharges, id, now);
  });
}

const migrate = (snapshot: Snapshot, patch: Patch): Command[] => [
  ...migrateCasts(snapshot, patch),
  ...migrateCooldowns(snapshot, patch),
];

export function declarationOf(definitions: readonly AbilityDefinition[]): Declaration {
  return {
    name: 'abilities',
    needs: definitions.flatMap(({ name, clip }) => (clip ? { by: `The ability ${show(name)}`, clip } : [])),
    content: { kind: 'abilities', names: definitions.map(({ name }) => name) },
    migrate,
    migrateEvent: renameIn(request, 'ability', 'abilities'),
  };
}
