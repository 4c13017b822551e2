/**
 * Abilities. Every start has one finish or one interrupt. A finish asks again all that the start asked, and only then
 * pays and spends a charge; a channel does so as it starts. Cooldowns are deadlines, so only a cast in progress costs anything on a tick.
 */
import { filter, map, merge } from 'rxjs';
import { vec } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import type { RuleContext } from '../../streams';
import { cmd, defineEvent, ticksFor, type Command, type EventBase, type EventFields } from '../../world';
import { run } from '../actions/run';
import { asRule } from '../any-world';
import { pay } from '../costs';
import { catalogue, type HookOrActions } from '../definitions';
import { aimedAtLastLife } from '../lives';
import { abilityParser, interruption, request, type AbilityDefinition, type UseAbilityOptions } from './ability';
import { recharges, spendCharge } from './charges';
import { declarationOf } from './declaration';
import { blockingTag, casts, isTargetAmiss, refusalOf, timerOf, useOf, type Cast, type Use } from './status';

/** A body at rest on a solid can shift by this much through rounding. */
const STILL = 1e-6;

const report = /* @__PURE__ */ defineEvent<EventFields['ability']>('ability');
const castDue = /* @__PURE__ */ defineEvent<{ entity: string }>('combat/castDue');
const periodPassed = /* @__PURE__ */ defineEvent<Use>('combat/abilityPeriod');

function tell(type: EventFields['ability']['type'], use: Use, reason?: string): Command {
  return cmd.emit(report, { ...use, type, reason });
}

class Caster {
  constructor(
    private readonly rule: RuleContext,
    private readonly find: (name: string) => AbilityDefinition,
  ) {}

  start(entity: string, ability: AbilityDefinition, aim: UseAbilityOptions): Command[] {
    const { snapshot, tick } = this.rule;
    const use = useOf(snapshot, entity, ability, aim);
    const refusal = this.#refusal(use);
    if (refusal) return [tell('refuse', use, refusal)];
    const { clip, castTime = 0, period } = ability;
    const started = [...(clip ? [cmd.play(entity, clip)] : []), tell('start', use)];
    const seconds = snapshot.amount(entity, castTime);
    const ticks = ticksFor(seconds, snapshot.tickRate);
    if (ticks === 0) return [...started, ...this.#pay(use), tell('finish', use)];
    const cast = { use, since: tick, until: tick + ticks, from: snapshot.get(entity)!.position };
    if (period !== undefined) return [...this.#pay(use), ...started, this.#channel({ ...cast, periods: 0 })];
    this.rule.table(casts).set(entity, cast);
    return [...started, cmd.after(seconds, cmd.emit(castDue, { entity }), { key: timerOf(entity) })];
  }

  /** A cast has come to its end, or a channel to one of its periods. */
  advance(entity: string): Command[] {
    const { snapshot, tick } = this.rule;
    const cast = this.rule.table(casts).get(entity);
    // Earlier in this round the cast that was due may have given way to another.
    if (!cast || this.#dueOf(cast) > tick) return [];
    const { use, until } = cast;
    const isChannel = cast.periods !== undefined;
    const refusal = isChannel ? refusalOf(snapshot, use, this.find(use.ability)) : this.#refusal(use, false);
    if (refusal) return this.#end(entity, () => this.#cutShort(use, refusal));
    if (!isChannel) return this.#end(entity, () => [...this.#pay(use), tell('finish', use)]);
    const passed: Command[] = [];
    let next = cast;
    for (; this.#nextPeriod(next) <= tick; next = { ...next, periods: next.periods! + 1 })
      passed.push(cmd.emit(periodPassed, use));
    return tick < until ? [...passed, this.#channel(next)] : this.#end(entity, () => [...passed, tell('finish', use)]);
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

  /** Stores a channel, and returns the timer for its next period or its end. */
  #channel(cast: Cast): Command {
    const { entity } = cast.use;
    this.rule.table(casts).set(entity, cast);
    const seconds = (this.#dueOf(cast) - this.rule.tick) / this.rule.snapshot.tickRate;
    return cmd.after(seconds, cmd.emit(castDue, { entity }), { key: timerOf(entity) });
  }

  #dueOf(cast: Cast): number {
    return Math.min(cast.until, this.#nextPeriod(cast));
  }

  /** Counted from the start, so that a period which is not a whole number of ticks does not drift. */
  #nextPeriod({ use, since, periods }: Cast): number {
    const { period } = this.find(use.ability);
    if (period === undefined || periods === undefined) return Infinity;
    return since + ticksFor(period * (periods + 1), this.rule.snapshot.tickRate);
  }

  #pay({ entity, ability: name }: Use): Command[] {
    const { snapshot } = this.rule;
    const [ability, table] = [this.find(name), this.rule.table(recharges)];
    const row = spendCharge(snapshot, entity, table.get(entity), ability);
    if (row) table.set(entity, row);
    return pay(snapshot, entity, ability.cost);
  }

  #refusal(use: Use, isNew = true): string | undefined {
    const { rule } = this;
    return refusalOf(rule.snapshot, use, this.find(use.ability), {
      isCasting: isNew && rule.table(casts).get(use.entity) !== undefined,
      recharges: rule.table(recharges).get(use.entity),
      isRule: true,
    });
  }
}

function answer<Event extends EventBase & Use>(hook: HookOrActions<Event> | undefined, event: Event): Command[] {
  const { snapshot, entity, target, point } = event;
  return run(hook, event, { snapshot, source: entity, target, point, values: event });
}

/**
 * The rule that runs a world's abilities, and reports them on `ability$`. A world has one, which lists them all.
 *
 *     useAbility(id, bolt)   u-u---u-
 *     ability$               s-r-f-r-    start, refuse (casting), finish, refuse (cooldown)
 *
 * @example rules: { abilities: abilities([bolt, mend]) }
 */
export function abilities(definitions: readonly AbilityDefinition[]): AnyWorldRule {
  const find = catalogue('abilities', abilityParser(), definitions);
  const declaration = declarationOf(definitions);
  return asRule((rule) => {
    rule.declare(declaration);
    const caster = new Caster(rule, find);
    return merge(
      rule.on(request).pipe(map((event) => caster.start(event.entity, find(event.ability), event))),
      rule.on(castDue).pipe(map(({ entity }) => caster.advance(entity))),
      rule.on(interruption).pipe(map(({ entity, reason }) => caster.interrupt(entity, reason))),
      rule.damage$.pipe(
        filter(({ amount, health }) => amount > 0 && health.current > 0),
        map(({ target }) => caster.hurt(target)),
      ),
      rule.death$.pipe(map(({ entity }) => caster.interrupt(entity, 'died'))),
      rule.despawn$.pipe(map(({ entity }) => caster.interrupt(entity, 'despawned'))),
      aimedAtLastLife(rule, casts, ({ use }) => use.target).pipe(map((entity) => caster.lose(entity))),
      rule.think$.pipe(map(() => caster.review())),
      rule.on(periodPassed).pipe(map((event) => answer(find(event.ability).onPeriod, event))),
      rule.ability$.pipe(
        filter(({ type }) => type === 'start' || type === 'finish'),
        map((event) => answer(find(event.ability)[event.type === 'start' ? 'onStart' : 'onFinish'], event)),
      ),
    );
  });
}
