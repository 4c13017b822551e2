import { MAX_MAGNITUDE } from '../../parsers';
import type { RuleContext } from '../../streams';
import { cmd, defineEvent, ticksFor, type Command, type EventFields } from '../../world';
import type { Application, Effect } from './effect';
import { instances, isLive, type Instance } from './instances';

type Report = EventFields['effect'];

const DEFAULT_MAX_STACKS = 100;

/** A shield with less than this share of a hit left has only rounding left. */
const DUST = 1e-9;

const report = /* @__PURE__ */ defineEvent<Report>('effect');
export const effectsDue = /* @__PURE__ */ defineEvent<{ entity: string }>('combat/effectsDue');

export const modifierKey = (effect: string): string => `effect:${effect}`;
export const timerKey = (entity: string): string => `combat/effects/${entity}`;

function stacked(multiplier: number | undefined, stacks: number): number | undefined {
  if (multiplier === undefined) return undefined;
  let product = 1;
  for (let i = 0; i < stacks; i++) product *= multiplier;
  return Math.min(product, MAX_MAGNITUDE);
}

function stacksOf(list: readonly Instance[], effect: string): number {
  return list.reduce((sum, instance) => sum + (instance.effect === effect ? instance.stacks : 0), 0);
}

/** The tick on which the last of an effect's instances ends. */
function endOf(list: readonly Instance[], effect: string): number {
  return Math.max(...list.map((instance) => (instance.effect === effect ? (instance.until ?? Infinity) : 0)));
}

/** One entity's effects while one event changes them. Nothing is written until `commit`. */
export class EntityEffects {
  readonly #before: readonly Instance[];
  #list: readonly Instance[];
  readonly #reports: Command[] = [];

  constructor(
    private readonly rule: RuleContext,
    private readonly find: (name: string) => Effect,
    private readonly entity: string,
  ) {
    this.#list = this.#before = rule.table(instances).get(entity) ?? [];
  }

  apply({ effect, source = null, duration: given }: Application): this {
    const { snapshot, tick } = this.rule;
    const { duration: own, stacking = 'refresh', maxStacks = DEFAULT_MAX_STACKS, absorb } = this.find(effect);
    const refusal = this.#whyNot(effect);
    if (refusal) return this.#report('refuse', { effect, source, stacks: 0 }, refusal);

    const duration = given ?? own;
    const until = duration === undefined ? undefined : tick + Math.max(1, ticksFor(duration, snapshot.tickRate));
    const oldest = this.#list.find((instance) => instance.effect === effect);
    if (oldest && stacking !== 'independent') {
      const stacks = stacking === 'add' ? Math.min(oldest.stacks + 1, maxStacks) : 1;
      const refilled = absorb && Math.min(oldest.absorb! + absorb, absorb * stacks);
      return this.#report('refresh', this.#change(oldest, { source, stacks, until, absorb: refilled }));
    }
    if (stacksOf(this.#list, effect) >= maxStacks) this.end('replaced', (instance) => instance === oldest);
    const fresh: Instance = { effect, source, stacks: 1, since: tick, until, periods: 0, absorb };
    this.#list = [...this.#list, fresh];
    return this.#report('start', fresh);
  }

  /** Ends those with this name or tag, or all. */
  dispel(what: string | undefined): this {
    return this.end('dispelled', ({ effect }) => what === undefined || this.#labels(effect).includes(what));
  }

  /** Announces the periods that have passed, and then ends what has run out. */
  catchUp(): this {
    const { tick } = this.rule;
    for (let instance of this.#list) {
      while (this.#nextPeriod(instance) <= tick) {
        instance = this.#change(instance, { periods: instance.periods + 1 });
        this.#report('period', instance);
      }
    }
    return this.end('expired', (instance) => !isLive(instance, tick));
  }

  /** Takes what was absorbed out of the shields, oldest first. */
  drain(absorbed: number): this {
    let owed = absorbed;
    for (const instance of this.#list) {
      if (instance.absorb === undefined) continue;
      const taken = Math.min(owed, instance.absorb);
      this.#change(instance, { absorb: instance.absorb - taken });
      owed -= taken;
    }
    return this.end('depleted', ({ absorb = Infinity }) => absorb <= absorbed * DUST);
  }

  end(reason: Report['reason'], isOver: (instance: Instance) => boolean = () => true): this {
    for (const instance of this.#list.filter(isOver)) this.#report('end', instance, reason);
    this.#list = this.#list.filter((instance) => !isOver(instance));
    return this;
  }

  /** Stores the effects, and returns the commands that bring the modifiers and the timer into line and tell of it. */
  commit(): Command[] {
    const { entity, rule } = this;
    if (this.#list.length + this.#before.length === 0) return this.#reports;
    rule.table(instances).set(entity, this.#list.length > 0 ? this.#list : undefined);
    return [...(rule.snapshot.has(entity) ? this.#modifiers() : []), this.#timer(), ...this.#reports];
  }

  #modifiers(): Command[] {
    const { tick, tickRate } = this.rule.snapshot;
    const names = new Set([...this.#before, ...this.#list].map(({ effect }) => effect));
    return [...names].flatMap((effect): Command | [] => {
      const stacks = stacksOf(this.#list, effect);
      const key = modifierKey(effect);
      const end = endOf(this.#list, effect);
      if (stacks === 0 || end <= tick) return cmd.unmodify(this.entity, key);
      if (stacks === stacksOf(this.#before, effect) && end === endOf(this.#before, effect)) return [];
      // The world takes it off before any of that tick's commands, so a stun is over for all of them.
      const duration = end === Infinity ? undefined : (end - tick) / tickRate;
      const { tags, speed, damageDealt, damageTaken, threat } = this.find(effect);
      const data = {
        damageDealt: stacked(damageDealt, stacks),
        damageTaken: stacked(damageTaken, stacks),
        threat: stacked(threat, stacks),
      };
      return cmd.modify(this.entity, key, { tags, speed: stacked(speed, stacks), data, duration });
    });
  }

  /** One timer serves all of an entity's effects, so that they cost nothing between their deadlines. */
  #timer(): Command {
    const { entity, rule } = this;
    const key = timerKey(entity);
    const due = Math.min(...this.#list.flatMap((instance) => [instance.until ?? Infinity, this.#nextPeriod(instance)]));
    if (due === Infinity) return cmd.cancel(key);
    return cmd.after(Math.max(0, due - rule.tick) / rule.snapshot.tickRate, cmd.emit(effectsDue, { entity }), { key });
  }

  /** Counted from the start, so that a period which is not a whole number of ticks does not drift. */
  #nextPeriod({ effect, since, periods }: Instance): number {
    const { period } = this.find(effect);
    return period === undefined ? Infinity : since + ticksFor(period * (periods + 1), this.rule.snapshot.tickRate);
  }

  #labels(effect: string): string[] {
    return [effect, ...(this.find(effect).tags ?? [])];
  }

  #whyNot(effect: string): Report['reason'] {
    const entity = this.rule.snapshot.get(this.entity);
    if (!entity?.alive) return entity ? 'dead' : 'gone';
    // An immunity applied earlier in this round has no modifier yet.
    const live = this.#list.filter((instance) => isLive(instance, this.rule.tick));
    const tags = [...entity.tags, ...live.flatMap((instance) => this.find(instance.effect).tags ?? [])];
    return this.#labels(effect).some((label) => tags.includes(`immune:${label}`)) ? 'immune' : undefined;
  }

  #change(instance: Instance, fields: Partial<Instance>): Instance {
    const changed = { ...instance, ...fields };
    this.#list = this.#list.map((other) => (other === instance ? changed : other));
    return changed;
  }

  #report(
    type: Report['type'],
    about: Pick<Instance, 'effect' | 'source' | 'stacks'>,
    reason?: Report['reason'],
  ): this {
    const { effect, source, stacks } = about;
    this.#reports.push(cmd.emit(report, { entity: this.entity, effect, type, source, stacks, reason }));
    return this;
  }
}
