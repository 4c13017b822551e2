import { callable, list, name, object, oneOf, optional, parseArgument } from '../check';
import { need, type Need } from './declaration';

export interface StageDeclaration {
  /** The function that made the stage, by which others need it. */
  readonly name: string;
  /** The only group of `resolve` in which it works. Default: any. */
  readonly group?: 'hit' | 'damage' | 'heal';
  readonly needs?: readonly Need[];
}

/**
 * Labels a reusable stage, so that a world can warn when it is in the wrong group, lacks what it needs or is missing.
 *
 * @example const headshots = (): HitStage => defineStage({ name: 'headshots', group: 'hit' }, (hit) => hit);
 */
export function defineStage<S extends (attempt: never, context: never) => unknown>(
  declaration: StageDeclaration,
  stage: S,
): S {
  const parser = object<StageDeclaration>({
    name,
    group: optional(oneOf('hit', 'damage', 'heal')),
    needs: optional(list(need)),
  });
  const traits = parseArgument('defineStage', 'declaration', parser, declaration);
  parseArgument('defineStage', 'stage', callable(), stage);
  const labelled = (attempt: never, context?: { meet?(traits: StageDeclaration): void }): unknown => {
    // The world sees the label of a stage that is listed, but must be told of one that another calls.
    context?.meet?.(traits);
    return stage(attempt, context as never);
  };
  return Object.assign(labelled, { traits }) as unknown as S;
}
