/**
 * Stops rules that answer each other for ever. Only its length tells a loop from an honest chain, so the limits are far
 * above real use. No command is ever dropped, which could leave a change half made. Instead, one rule of the loop
 * stops hearing the events that keep it going, until the rest have settled.
 */
import { listOf } from '../check';
import { knownDefinitions } from '../world/features/events';
import type { Issued, RawCause, TickContext } from '../world/kernel';

const MAX_ROUNDS = 10_000;

/** Most fights settle within this many rounds. The commands of later ones have a budget, so a wide loop ends sooner. */
const SHALLOW = 32;
const deepBudget = (entities: number): number => 250_000 + 100 * entities;

/** In one round: the commands of a loop that multiplies, and those of any kind, as when everybody sees everybody. */
const widestLoop = (entities: number): number => 100_000 + 16 * entities;
const widestRound = (entities: number): number => 1_000_000 + 4 * entities * entities;

/** How many causes back it looks for a loop. */
const LOOK_BACK = 256;

/** One rule's answering one kind of event that one rule brought about. */
const linkOf = ({ rule, event }: RawCause): string => JSON.stringify([rule, event.kind, event.cause?.rule]);

/** The latest turn of the loop that led to a cause, if one did. */
function loopBehind(last: RawCause): RawCause[] {
  const latest = new Map<string, RawCause>();
  const repeated = new Set<RawCause>();
  let cause: RawCause | undefined = last;
  for (let i = 0; cause && i < LOOK_BACK; i++, cause = cause.event.cause) {
    const key = JSON.stringify([cause.rule, cause.event.kind]);
    if (latest.has(key)) repeated.add(latest.get(key)!);
    else latest.set(key, cause);
  }
  return [...repeated];
}

export class LoopBreaker {
  readonly #cutLinks = new Set<string>();
  readonly #cutRules = new Set<string>();
  #rounds = 0;
  #width = 0;
  #deep = 0;

  constructor(private readonly context: TickContext) {}

  get hasCut(): boolean {
    return this.#cutLinks.size + this.#cutRules.size > 0;
  }

  isCut(cause: RawCause): boolean {
    return this.#cutRules.has(cause.rule) || this.#cutLinks.has(linkOf(cause));
  }

  /** A rule has emitted some commands. */
  noteCommands(cause: RawCause, count: number): void {
    const entities = this.context.state.head.slotCount;
    if ((this.#width += count) <= widestLoop(entities)) return;
    const mayLoop = cause.event.cause && loopBehind(cause).length > 0;
    if (mayLoop || this.#width > widestRound(entities)) this.#cut([cause], `${this.#width} commands in one round`);
  }

  /** These commands are about to be applied. */
  noteRound(issued: readonly Issued[]): void {
    this.#width = 0;
    if (++this.#rounds <= SHALLOW || issued.length === 0) return;
    this.#deep += issued.length;
    if (this.#rounds <= MAX_ROUNDS && this.#deep <= deepBudget(this.context.state.head.slotCount)) return;
    const causes = new Map(issued.map(({ cause }) => [linkOf(cause!), cause!]));
    this.#cut([...causes.values()], `${this.#rounds - 1} rounds`);
    this.#rounds = this.#deep = 0;
  }

  /** The rules have settled. */
  reset(): void {
    this.#rounds = this.#width = this.#deep = 0;
    if (!this.hasCut) return;
    this.#cutLinks.clear();
    this.#cutRules.clear();
  }

  /** A request that goes unheard has begun nothing. A hit that a standard rule misses would do no damage. */
  #harmOfCutting({ rule, event }: RawCause): number {
    if (knownDefinitions.get(this.context).get(event.kind)?.parser) return 0;
    return this.context.quietRules.has(rule) ? 2 : 1;
  }

  #cut(causes: readonly RawCause[], after: string): void {
    const loops = causes.map(loopBehind).filter((loop) => loop.length > 0);
    const links = loops.flatMap((loop) => {
      const least = Math.min(...loop.map((link) => this.#harmOfCutting(link)));
      return loop.filter((link) => this.#harmOfCutting(link) === least);
    });
    const fresh = (loops.length > 0 ? links : causes).filter((cause) => !this.isCut(cause));
    if (fresh.length === 0) return;
    for (const cause of fresh) {
      if (loops.length > 0) this.#cutLinks.add(linkOf(cause));
      else this.#cutRules.add(cause.rule);
    }
    const all = [...new Set((loops.length > 0 ? loops.flat() : causes).map(({ rule }) => rule))].sort();
    const own = all.filter((rule) => !this.context.quietRules.has(rule));
    const names = own.length > 0 ? own : all;
    const message =
      `Rules did not settle on tick ${this.context.tick}: ${listOf(names)} still emitted after ${after}, and so ` +
      'heard no more of it. Filter out the events that a rule itself brings about, or spread the work with cmd.after.';
    this.context.fail(names.join(', '), new Error(message));
  }
}
