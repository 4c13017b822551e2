/** What each entity is suffering from its latest hits, as deadlines in a table and as the modifiers that go with them. */
import { vec, type Vec } from '../../geometry';
import type { RuleContext, TableStore } from '../../streams';
import { cmd, defineTable, ticksFor, type Command, type Modifier } from '../../world';
import { timeScaleOf } from '../values';

/** For each, the tick on which it is over. Under a `timeScale`, a knockback's may fall between two. */
interface Reeling {
  readonly hitstop?: number;
  readonly hitstun?: number;
  readonly blockstun?: number;
  readonly knockback?: number;
  /** The knockback's velocity, and the tick of the hit. */
  readonly push?: Vec;
  readonly pushedOn?: number;
}

type Condition = 'hitstop' | 'hitstun' | 'blockstun' | 'knockback';

/** What one hit does to one entity, in seconds. */
export type Jolt = { readonly [C in Condition]?: number } & { readonly shove?: Vec };

const AFTER_THE_THAW = ['hitstun', 'blockstun', 'knockback'] as const;
const CONDITIONS = /* @__PURE__ */ (() => ['hitstop', ...AFTER_THE_THAW] as const)();

/** Of a tick. */
const ROUNDING = 1e-9;

const MODIFIERS: Readonly<Record<Exclude<Condition, 'knockback'>, Modifier>> = {
  hitstop: { timeScale: 0, tags: ['hitstop'] },
  hitstun: { speed: 0, tags: ['stunned', 'hitstun'] },
  blockstun: { speed: 0, tags: ['blockstun'] },
};

const reeling = /* @__PURE__ */ defineTable<Reeling>('combat/reeling', { perEntity: true });

export class Reels {
  readonly #table: TableStore<Reeling>;
  /** Those who may be in a knockback. Rows outlast theirs, so this saves reading them all on every tick. */
  readonly #pushed: Set<string>;

  constructor(private readonly rule: RuleContext) {
    this.#table = rule.table(reeling);
    this.#pushed = new Set(this.#table.entries().map(([id]) => id));
  }

  /** @param first - The first tick whose move is still to come. */
  jolt(first: number, id: string, blow: Jolt): Command[] {
    const { snapshot, tick } = this.rule;
    const { tickRate } = snapshot;
    const ticksOf = (condition: Condition): number =>
      snapshot.hasTag(id, `immune:${condition}`) ? 0 : ticksFor(blow[condition] ?? 0, tickRate);
    const before = this.#table.get(id) ?? {};
    const after = { ...before };

    const wasThawed = Math.max(first, before.hitstop ?? 0);
    const thawed = Math.max(wasThawed, first + ticksOf('hitstop'));
    if (thawed > wasThawed) after.hitstop = thawed;
    for (const condition of AFTER_THE_THAW) {
      const ticks = Math.max((before[condition] ?? 0) - wasThawed, ticksOf(condition));
      if (ticks > 0) after[condition] = thawed + ticks;
    }
    if (blow.shove && ticksOf('knockback') > 0) {
      // It replaces an earlier tick's knockback. With one of this tick it shares the longer time.
      const left = before.pushedOn === tick ? Math.max(0, before.knockback! - wasThawed) : 0;
      const ticks = Math.max(left, ticksOf('knockback'));
      const push = vec.scale(blow.shove, tickRate / ticks);
      after.knockback = thawed + ticks;
      after.push = left > 0 ? vec.add(vec.scale(before.push!, left / ticks), push) : push;
      after.pushedOn = tick;
      this.#pushed.add(id);
    }

    const commands: Command[] = ticksOf('hitstun') > 0 ? [cmd.stop(id)] : [];
    for (const condition of CONDITIONS) {
      const isPush = condition === 'knockback';
      if (after[condition] === before[condition] && (!isPush || after.push === before.push)) continue;
      const modifier = isPush ? { push: after.push } : MODIFIERS[condition];
      commands.push(cmd.modify(id, condition, { ...modifier, duration: (after[condition]! - tick) / tickRate }));
    }
    if (commands.length > 0) this.#table.set(id, after);
    return commands;
  }

  /** Before a move: stretches or shortens each knockback by its entity's `timeScale`, so that it goes its distance. */
  retime(): Command[] {
    const { snapshot, tick } = this.rule;
    return [...this.#pushed].sort().flatMap((id) => {
      const row = this.#table.get(id);
      const left = (row?.knockback ?? 0) - tick;
      const entity = left > ROUNDING ? snapshot.get(id) : undefined;
      if (!row || !entity) this.#pushed.delete(id);
      if (!row || !entity?.modifiers['knockback'] || tick < (row.hitstop ?? 0)) return [];
      const scale = timeScaleOf(entity);
      if (scale === 1 && left >= 1) return [];
      const isLast = left <= scale + ROUNDING;
      const knockback = isLast ? tick + 1 : row.knockback! + 1 - scale;
      this.#table.set(id, { ...row, knockback });
      const push = isLast ? vec.scale(row.push!, left / scale) : row.push;
      return cmd.modify(id, 'knockback', { push, duration: Math.ceil(knockback - tick) / snapshot.tickRate });
    });
  }

  /** Frees one who has been revived from what its last life was suffering. */
  release(id: string): Command[] {
    const row = this.#table.get(id) ?? {};
    const running = CONDITIONS.filter((condition) => (row[condition] ?? 0) > this.rule.tick);
    if (running.length > 0) this.#table.set(id, undefined);
    return running.map((condition) => cmd.unmodify(id, condition));
  }
}
