/** Warns of what a world's rules, stages and clips rely on, but its options lack. */
import { listOf, show } from '../check';
import type { Clip } from '../world';
import { checkSameClip, registeredClips } from '../world/features/clips';
import { stages, stagesMet, type StageTraits, type TickContext } from '../world/kernel';
import type { Declaration, Need } from './declaration';
import type { Warnings } from './warnings';

export class Needs {
  /** By rule. A rule that is subscribed afresh declares the same again. */
  readonly #declared = new Map<string, Declaration[]>();
  /** Those that a game's own stage may meet by calling another. They wait until the stages have run. */
  #doubtful: Need[] = [];

  constructor(
    private readonly context: TickContext,
    private readonly warnings: Warnings,
  ) {}

  get declarations(): Declaration[] {
    return [...this.#declared.values()].flat();
  }

  /** Starts a rule's declarations anew, and returns their list. */
  open(rule: string): Declaration[] {
    return this.#declared.set(rule, []).get(rule)!;
  }

  /** For when the rules are replaced. */
  forget(): void {
    this.#declared.clear();
  }

  /** Call it once, when every rule has started. */
  checkAll(): void {
    const traits = (['hit', 'damage', 'heal'] as const).flatMap((group) =>
      Object.entries(stages.get(this.context)[group] ?? {}).flatMap(
        ([name, stage]) => stagesMet.get(this.context).meet(group, name, stage.traits) ?? [],
      ),
    );
    for (const need of [...this.declarations, ...traits].flatMap(({ needs = [] }) => needs as readonly Need[])) {
      if ('stage' in need && this.#hasOwnStage(need.group)) this.#doubtful.push(need);
      else this.#check(need);
    }
    for (const clip of registeredClips.get(this.context).values()) this.checkCancels(clip);
  }

  checkCancels({ name, cancels = [] }: Clip): void {
    for (const clip of cancels.flatMap(({ into = [] }) => into))
      this.#check({ by: `cancels.into of the clip ${show(name)}`, clip });
  }

  endStep(): void {
    if (this.#doubtful.length === 0) return;
    const { groupsRun } = stagesMet.get(this.context);
    const isKnown = (need: Need): boolean => 'stage' in need && groupsRun.has(need.group);
    for (const need of this.#doubtful.filter(isKnown)) this.#check(need);
    this.#doubtful = this.#doubtful.filter((need) => !isKnown(need));
  }

  #hasOwnStage(group: 'hit' | 'damage' | 'heal'): boolean {
    return Object.values(stages.get(this.context)[group] ?? {}).some(({ traits }) => !traits);
  }

  #check(need: Need): void {
    const { warn } = this.warnings;
    if ('clip' in need) return this.warnings.checkLater(() => this.#checkClip(need.by, need.clip));
    if ('rule' in need) {
      if (this.declarations.some(({ name }) => name === need.rule)) return;
      return warn('missingRule', `${need.by} does nothing without its rule. Add ${need.rule}(…) to rules.`);
    }
    if ([...stagesMet.get(this.context).traits].some(({ name }: StageTraits) => name === need.stage)) return;
    warn('missingStage', `${need.by} does nothing without its stage. Add ${need.stage}() to resolve.${need.group}.`);
  }

  #checkClip(by: string, clip: Clip | string): void {
    const known = registeredClips.get(this.context);
    const name = typeof clip === 'string' ? clip : clip.name;
    if (known.has(name)) return typeof clip === 'string' ? undefined : checkSameClip(this.context, by, clip);
    const fix = known.size > 0 ? `Add it to clips, or name one of ${listOf(known.keys())}.` : 'Add it to clips.';
    this.warnings.warn('unknownClip', `${by} names the clip ${show(name)}, which this world lacks. ${fix}`);
  }
}
