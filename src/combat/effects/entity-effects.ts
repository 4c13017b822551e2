import { isPlainObject, type Json } from '../../parsers';
import type { RuleContext } from '../../streams';
import { cmd, defineEvent, ticksFor, type Amount, type Command, type EventFields } from '../../world';
import { keepStats, readAmount } from '../actions/kept-stats';
import type { Application, EffectDefinition } from './effect';
import { instances, isLive, type Instance } from './instances';
import { modifierOf } from './modifier';

type Report = EventFields['effect'];

const DEFAULT_MAX_STACKS = 100;

/** A shield with less than this share of a hit left has only rounding left. */
const DUST = 1e-9;

const report = /* @__PURE__ */ defineEvent<Report>('effect');
export const effectsDue = /* @__PURE__ */ defineEvent<{ entity: string }>('combat/effectsDue');

export const modifierKey = (effect: string): string => `effect:${effect}`;
export const timerKey = (entity: string): string => `combat/effects/${entity}`;

function stacksOf(list: readonly Instance[], effect: string): number {
  return list.reduce((sum, instance) => sum + (instance.effect === effect ? instance.stacks : 0), 0);
}

/** The tick on which the last of an effect's instances ends. */
function endOf(list: readonly Instance[], effect: string): number {
  return Math.max(...list.map((instance) => (instance.effect === effect ? (instance.until ?? Infinity) : 0)));
}

/** What an effect's instances took from their applications, as text to compare. */
function valuesOf(list: readonly Instance[], effect: string): string {
  const given = list.filter(
    (instance) => instance.effect === effect && (instance.sourceStats ?? instance.data) !== undefined,
  );
  return given.map(({ sourceStats, data }) => JSON.stringify([sourceStats, data])).join();
}

function merged(own: Json | undefined, given: Json | undefined): Json | undefined {
  if (given === undefined) return own;
  return isPlainObject(own) && isPlainObject(given) ? { ...own, ...given } : given;
}

/** One entity's effects while one event changes them. Nothing is written until `commit`. */
export class EntityEffects {
  readonly #before: readonly Instance[];
  #list: readonly Instance[];
  readonly #reports: Command[] = [];

  constructor(
    private readonly rule: RuleContext,
    private readonly find: (name: string) => EffectDefinition,
    private readonly entity: string,
    private readonly keepsLongest: boolean,
  ) {
    this.#list = this.#before = rule.table(instances).get(entity) ?? [];
  }

  apply({ effect, source = null, duration: given, stacks: added = 1, damage, data }: Application): this {
    const { snapshot, tick } = this.rule;
    const definition = this.find(effect);
    const refusal = this.#whyNot(effect);
    if (refusal) return this.#report('refuse', { effect, source, stacks: 0 }, refusal);

    const { stacking, maxStacks = DEFAULT_MAX_STACKS } = definition;
    const read = (amount?: Amount): number | undefined => amount && readAmount(snapshot, source, amount);
    const [duration, absorb] = [given ?? read(definition.duration), read(definition.absorb)];
    const until = duration === undefined ? undefined : tick + Math.max(1, ticksFor(duration, snapshot.tickRate));
    const sourceStats = keepStats(snapshot, source, definition);
    const applied = { source, until, sourceStats, damage, data: merged(definition.data, data) };
    const oldest = this.#list.find((instance) => instance.effect === effect);
    if (oldest && stacking !== 'independent') {
      const stacks = stacking === 'add' ? Math.min(oldest.stacks + added, maxStacks) : 1;
      const refilled = absorb && Math.min((oldest.absorb ?? 0) + absorb * added, absorb * stacks);
      const keepsLongest = stacking === 'longest' || (this.keepsLongest && stacking !== 'refresh');
      if (!keepsLongest || (until ?? Infinity) >= (oldest.until ?? Infinity))
        return this.#report('refresh', this.#change(oldest, { ...applied, stacks, absorb: refilled }));
      return this.#report(
        'refresh',
        this.#change(oldest, { stacks, absorb: refilled && Math.max(refilled, oldest.absorb ?? 0) }),
      );
    }
    const count = Math.min(added, maxStacks);
    const stacks = stacking === 'add' ? count : 1;
    for (let left = stacking === 'independent' ? count : 1; left > 0; left--) {
      this.#start(
        { effect, ...applied, stacks, since: tick, periods: 0, absorb: absorb && absorb * stacks },
        maxStacks,
      );
    }
    return this;
  }

  #start(fresh: Instance, maxStacks: number): void {
    const oldest = this.#list.find(({ effect }) => effect === fresh.effect);
    if (stacksOf(this.#list, fresh.effect) >= maxStacks) this.end('replaced', (instance) => instance === oldest);
    this.#list = [...this.#list, fresh];
    this.#report('start', fresh);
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
      const isSame = stacks === stacksOf(this.#before, effect) && end === endOf(this.#before, effect);
      if (isSame && valuesOf(this.#list, effect) === valuesOf(this.#before, effect)) return [];
      // The world takes it off before any of that tick's commands, so a stun is over for all of them.
      const duration = end === Infinity ? undefined : (end - tick) / tickRate;
      const own = this.#list.filter((instance) => instance.effect === effect);
      return cmd.modify(this.entity, key, { ...modifierOf(this.rule.snapshot, this.find(effect), own), duration });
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
    about: Pick<Instance, 'effect' | 'source' | 'stacks' | 'sourceStats' | 'damage' | 'data'>,
    reason?: Report['reason'],
  ): this {
    const { effect, source, stacks, sourceStats, damage, data } = about;
    const applied = { sourceStats, damage, data };
    this.#reports.push(cmd.emit(report, { entity: this.entity, effect, type, source, stacks, reason, ...applied }));
    return this;
  }
}
