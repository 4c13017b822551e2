/** A juggle is the hits that a character takes in the air, from anyone, until it lands. */
import { map, merge } from 'rxjs';
import type { AnyWorldRule } from '../../operators';
import { integerFrom, parseArgument } from '../../parsers';
import { block, defineTable, type HitStage } from '../../world';
import { asHitStage, asRule, type AnyHitStage } from '../any-world';
import { isAirborne } from './footing';

const juggled = /* @__PURE__ */ defineTable<number>('combat/juggles', { perEntity: true });

/**
 * The rule that counts the hits that each character has taken since it left the ground, for {@link juggleLimit}.
 *
 * @example rules: { juggles: juggles() }
 */
export function juggles(): AnyWorldRule {
  return asRule((rule) => {
    const table = rule.table(juggled);
    rule.declare({ name: 'juggles', needs: [{ by: 'juggles()', stage: 'juggleLimit', group: 'hit' }] });

    function count(id: string): [] {
      if (isAirborne(rule.snapshot, id)) table.set(id, (table.get(id) ?? 0) + 1);
      return [];
    }

    function forget(id: string): [] {
      if (table.get(id)) table.set(id, undefined);
      return [];
    }

    return merge(
      rule.hit$.pipe(map(({ target }) => count(target))),
      merge(rule.land$, rule.revive$).pipe(map(({ entity }) => forget(entity))),
    );
  });
}

/**
 * The `hit` stage that lets a character take only so many hits in the air. Later ones are blocked, with the reason
 * `'juggleLimit'`, until it lands. It needs the rule {@link juggles}, and goes after the other stages that block.
 *
 *     hits in the air   h-h-h-h---h
 *     land$             --------l--
 *     hit$              h-h-h-----h
 *
 * @example resolve: { hit: { guard: guard(), juggleLimit: juggleLimit(3) } }
 */
export function juggleLimit(hits: number): AnyHitStage {
  const most = parseArgument('juggleLimit', 'hits', integerFrom(0), hits);
  const limit: HitStage = (hit, { snapshot, earlier }) =>
    isAirborne(snapshot, hit.target) && (snapshot.row(juggled, hit.target) ?? 0) + earlier.length >= most
      ? block('juggleLimit')
      : hit;
  return asHitStage('juggleLimit', limit, [{ by: 'juggleLimit()', rule: 'juggles' }]);
}
