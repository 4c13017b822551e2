/**
 * Abilities. Every start has one finish or one interrupt. A finish asks again all that the start asked, and only then
 * pays and spends a charge. Cooldowns are deadlines, so only a cast in progress costs anything on a tick.
 */
import { filter, map, merge } from 'rxjs';
import { vec } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import type { RuleContext } from '../../streams';
import { cmd, defineEvent, ticksFor, type Command, type EventFields, type Snapshot } from '../../world';
import { asRule } from '../any-world';
import { catalogue, run } from '../definitions';
import { aimedAtLastLife } from '../lives';
import { abilityParser, interruption, request, type Ability, type Aim } from './ability';
import { declarationOf } from './declaration';
import { blockingTag, casts, isTargetAmiss, rechargeOf, recharges, refusalOf, timerOf, useOf } from './status';
import type { Cast, Use } from './status';

/** A body at rest on a solid can shift by this much through rounding. */
const STILL = 1e-6;

const report = /* @__PURE__ */ defineEvent<EventFields['ability']>('ability');
const castDue = /* @__PURE__ */ defineEvent<{ entity: string }>('combat/castDue');

function tell(type: EventFields['ability']['type'], use: Use, reason?: string): Command {
  return cmd.emit(report, { ...use, type, reason });
}

class Caster {
  /** By entity, the payments of the round whose snapshot is `#round`. They show only in the next round's. */
  readonly #owed = new Map<string, Map<string, number>>();
  #round: Snapshot | undefined;

  constructor(
    private readonly rule: RuleContext,
    private readonly find: (name: string) => Ability,
  ) {}

  start(entity: string, ability: Ability, aim: Aim): Command[] {
    const { snapshot, tick } = this.rule;
    const use = useOf(snapshot, entity, ability, aim);
    const refusal = this.#refusal(use);
    if (refusal) return [tell('refuse', use, refusal)];
    const { clip, castTime = 0 } = ability;
    const started = [...(clip ? [cmd.play(entity, clip)] : []), tell('start', use)];
    const ticks = ticksFor(castTime, snapshot.tickRate);
    if (ticks === 0) return [...started, ...this.#finish(use)];
    this.rule.table(casts).set(entity, { use, since: tick, until: tick + ticks, from: snapshot.get(entity)!.position });
    return [...started, cmd.after(castTime, cmd.emit(castDue, { entity }), { key: timerOf(entity) })];
  }

  complete(entity: string): Command[] {
    // Earlier in this round the cast that was due may have given way to another.
    if (this.rule.table(casts).get(entity)?.until !== this.rule.tick) return [];
    return this.#end(entity, ({ use }) => {
      const refusal = this.#refusal(use);
      return refusal ? this.#cutShort(use, refusal) : this.#finish(use);
    });
  }

  interrupt(entity: string, reason: string): Command[] {
    return this.#end(entity, ({ use }) => [cmd.cancel(timerOf(entity)), ...this.#cutShort(use, reason)]);
  }

  hurt(entity: string): Command[] {
    const cast = this.rule.table(casts).get(entity);
    return cast && this.find(cast.use.ability).interruptOn?.includes('damage') ? this.interrupt(entity, 'damage') : [];
  }

  /** Its target has begun another life. Only a cast that needs no living target goes on. */
  lose(entity: string): Command[] {
    const cast = this.rule.table(casts).get(entity);
    return cast && this.find(cast.use.ability).target ? this.interrupt(entity, 'target') : [];
  }

  /** Interrupts the casts that can no longer go on. No event tells of a new tag or of a step, so it has to look. */
  review(): Command[] {
    const { snapshot } = this.rule;
    return snapshot.rows(casts).flatMap(([entity, { use, from }]) => {
      const [user, ability] = [snapshot.get(entity)!, this.find(use.ability)];
      const hasMoved = ability.interruptOn?.includes('move') && vec.distance(user.position, from) > STILL;
      const reason =
        blockingTag(user, ability) ?? (hasMoved ? 'move' : isTargetAmiss(snapshot, use, ability) && 'target');
      return reason ? this.interrupt(entity, reason) : [];
    });
  }

  #end(entity: string, outcome: (cast: Cast) => Command[]): Command[] {
    const table = this.rule.table(casts);
    const cast = table.get(entity);
    if (!cast) return [];
    table.set(entity, undefined);
    return outcome(cast);
  }

  #cutShort(use: Use, reason: string): Command[] {
    const { clip } = this.find(use.ability);
    const isPlaying = clip !== undefined && this.rule.snapshot.get(use.entity)?.clip?.name === clip;
    return [...(isPlaying ? [cmd.stop(use.entity)] : []), tell('interrupt', use, reason)];
  }

  #finish(use: Use): Command[] {
    const { entity } = use;
    const { snapshot, tick } = this.rule;
    const ability = this.find(use.ability);
    const table = this.rule.table(recharges);
    const { left, each } = rechargeOf(snapshot, table.get(entity), ability);
    if (each > 0) table.set(entity, { ...table.get(entity), [ability.name]: tick + left + each });

    const prices = Object.entries(ability.cost ?? {}).filter(([, price]) => price > 0);
    if (prices.length === 0) return [tell('finish', use)];
    const owed = this.#owedBy(entity);
    for (const [resource, price] of prices) owed.set(resource, (owed.get(resource) ?? 0) + price);
    const pay = (data: unknown): void => {
      for (const [resource, price] of prices) (data as Record<string, number>)[resource]! -= price;
    };
    return [cmd.edit(entity, pay), tell('finish', use)];
  }

  #owedBy(entity: string): Map<string, number> {
    if (this.#round !== this.rule.snapshot) this.#owed.clear();
    this.#round = this.rule.snapshot;
    return this.#owed.get(entity) ?? this.#owed.set(entity, new Map()).get(entity)!;
  }

  #refusal(use: Use): string | undefined {
    const { rule } = this;
    return refusalOf(rule.snapshot, use, this.find(use.ability), {
      isCasting: rule.table(casts).get(use.entity) !== undefined,
      recharges: rule.table(recharges).get(use.entity),
      owed: this.#owedBy(use.entity),
    });
  }
}

/**
 * The rule that runs a world's abilities, and reports them on `ability$`. A world has one, which lists them all.
 *
 *     useAbility(id, bolt)   u-u---u-
 *     ability$               s-r-f-r-    start, refuse (casting), finish, refuse (cooldown)
 *
 * @example rules: { abilities: abilities([bolt, mend]) }
 */
export function abilities(definitions: readonly Ability[]): AnyWorldRule {
  const find = catalogue('abilities', abilityParser(), definitions);
  const declaration = declarationOf(definitions);
  return asRule((rule) => {
    rule.declare(declaration);
    const caster = new Caster(rule, find);
    return merge(
      rule.on(request).pipe(map((event) => caster.start(event.entity, find(event.ability), event))),
      rule.on(castDue).pipe(map(({ entity }) => caster.complete(entity))),
      rule.on(interruption).pipe(map(({ entity, reason }) => caster.interrupt(entity, reason))),
      rule.damage$.pipe(
        filter(({ amount, health }) => amount > 0 && health.current > 0),
        map(({ target }) => caster.hurt(target)),
      ),
      rule.death$.pipe(map(({ entity }) => caster.interrupt(entity, 'died'))),
      rule.despawn$.pipe(map(({ entity }) => caster.interrupt(entity, 'despawned'))),
      aimedAtLastLife(rule, casts, ({ use }) => use.target).pipe(map((entity) => caster.lose(entity))),
      rule.think$.pipe(map(() => caster.review())),
      rule.ability$.pipe(
        filter(({ type }) => type === 'finish'),
        map((event) => run(find(event.ability).onFinish, event)),
      ),
    );
  });
}
