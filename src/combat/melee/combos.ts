/** A combo is the hits of one attacker on one target, for as long as the target has had no chance to act. */
import { map, merge } from 'rxjs';
import type { AnyWorldRule } from '../../operators';
import { nonNegative, object, optional, parse } from '../../parsers';
import { cmd, defineEvent, defineTable, ticksFor } from '../../world';
import type { Command, EventFields, HitEvent, HitStage, Snapshot } from '../../world';
import { asHitStage, asRule, type AnyHitStage } from '../any-world';
import { aimedAtLastLife } from '../lives';
import { share } from '../values';

interface Combo {
  readonly entity: string;
  readonly target: string;
  readonly count: number;
  readonly damage: number;
  /** Up to this tick it goes on even if the target is not stunned. */
  readonly until: number;
}

const report = /* @__PURE__ */ defineEvent<EventFields['combo']>('combo');
const running = /* @__PURE__ */ defineTable<Combo>('combat/combos');

const keyOf = (entity: string, target: string): string => JSON.stringify([entity, target]);

function goesOn(snapshot: Snapshot, { target, until }: Combo): boolean {
  return !!snapshot.get(target)?.alive && (snapshot.tick <= until || snapshot.hasTag(target, 'stunned'));
}

function tell(type: 'hit' | 'end', { entity, target, count, damage }: Combo): Command {
  return cmd.emit(report, { entity, target, type, count, damage });
}

export interface CombosOptions {
  /** Seconds after a hit for which a combo goes on even if its target is not `stunned`. Default: 0. */
  readonly grace?: number;
}

/**
 * The rule that counts combos on `combo$`. One goes on while its target has the tag `stunned`, as in hitstun, and ends
 * on the first `tick$` on which the target is free, dead or gone.
 *
 *     hit$      h--h--h-------h
 *     stunned   ==========----=
 *     combo$    1--2--3---e---1
 *
 * @example rules: { combos: combos() }
 */
export function combos(options: CombosOptions = {}): AnyWorldRule {
  const { grace = 0 } = parse('combos', object<CombosOptions>({ grace: optional(nonNegative) }), options);

  return asRule((rule) => {
    const table = rule.table(running);
    rule.declare({ name: 'combos' });

    const endIfOver = (key: string): Command[] => endIf(key, (combo) => !goesOn(rule.snapshot, combo));

    function endIf(key: string, isOver: (combo: Combo) => boolean): Command[] {
      const combo = table.get(key);
      if (!combo || !isOver(combo)) return [];
      table.set(key, undefined);
      return [tell('end', combo)];
    }

    function count({ source: entity, target, attack, tick, snapshot }: HitEvent): Command[] {
      if (entity === null) return [];
      const key = keyOf(entity, target);
      const ended = endIfOver(key);
      const { count = 0, damage = 0 } = table.get(key) ?? {};
      const until = tick + ticksFor(grace, snapshot.tickRate);
      const combo = { entity, target, count: count + 1, damage: damage + attack.damage, until };
      table.set(key, combo);
      return [...ended, tell('hit', combo)];
    }

    return merge(
      aimedAtLastLife(rule, running, ({ target }) => target).pipe(map((key) => endIf(key, () => true))),
      rule.hit$.pipe(map(count)),
      rule.tick$.pipe(map(() => table.entries().flatMap(([key]) => endIfOver(key)))),
    );
  });
}

export interface ComboScalingOptions {
  /** The share of its damage that a hit loses for each one before it in the combo. Default: 0.1. */
  readonly perHit?: number;
  /** The share that it always keeps. Default: 0.3. */
  readonly minimum?: number;
}

/**
 * The `hit` stage that weakens the later hits of a combo: 100%, 90%, 80% and so on. Needs the rule `combos`.
 *
 * @example resolve: { hit: { scaling: comboScaling({ perHit: 0.2 }) } }
 */
export function comboScaling(options: ComboScalingOptions = {}): AnyHitStage {
  const parser = object<ComboScalingOptions>({ perHit: optional(share), minimum: optional(share) });
  const { perHit = 0.1, minimum = 0.3 } = parse('comboScaling', parser, options);

  const scale: HitStage = (hit, { snapshot, earlier }) => {
    const { source, target, attack } = hit;
    if (source === null) return hit;
    const combo = snapshot.row(running, keyOf(source, target));
    const before =
      (combo && goesOn(snapshot, combo) ? combo.count : 0) + earlier.filter((other) => other.source === source).length;
    if (before === 0) return hit;
    const lost = Math.min(perHit * before, 1 - minimum);
    return { ...hit, attack: { ...attack, damage: attack.damage - attack.damage * lost } };
  };
  return asHitStage('comboScaling', scale, [{ by: 'comboScaling()', rule: 'combos' }]);
}
