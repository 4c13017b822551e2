import type { Dimensions } from '../geometry';
import { callable, parseArgument, show } from '../parsers';
import type { Behavior, Rule } from '../streams';
import { builder, type BehaviorBuilder } from './builder';
import { migrate } from './migrate';
import { defineNode, node, type BehaviorNode, type Site } from './node';
import { repeat } from './nodes/flow';
import { run } from './runner';

/** One that was made without saying how many dimensions it has is taken at its word in any world. */
interface AnyBehavior {
  toRule<D extends Dimensions, Data>(name: string): Rule<D, Data>;
}

/** A behaviour for `createWorld({ behaviors })`, which is also a node for use in others. */
export type BehaviorTree<D extends Dimensions = Dimensions, Data = unknown> = BehaviorNode<D, Data> &
  (Dimensions extends D ? AnyBehavior : Behavior<D, Data>);

/**
 * Makes a behaviour. Each living entity that names it runs it on `act$`, once targets have been chosen, and starts it
 * again whenever it ends. All of its state is in the snapshot.
 *
 * Write `behavior<2, MyData>(…)` to have vectors and `c.data` checked.
 *
 * @example
 * const guard = behavior((b) => b.select({
 *   fight: b.while((c) => c.target, b.moveTo((c) => c.target, { within: 40 }), b.play('club'), b.wait(0.8)),
 *   patrol: b.patrol([[0, 0], [200, 0]]),
 * }));
 */
export function behavior<D extends Dimensions = Dimensions, Data = unknown>(
  build: (b: BehaviorBuilder<D, Data>) => BehaviorNode<NoInfer<D>, NoInfer<Data>>,
): BehaviorTree<D, Data> {
  parseArgument('behavior', 'build', callable(), build);
  const made: unknown = build({ ...builder } as unknown as BehaviorBuilder<D, Data>);
  const tree = parseArgument('behavior', 'what build returns', node, made);

  function toRule(name: string): Rule {
    const site: Site = { path: '', streams: new Map(), needs: [] };
    const root = repeat(tree(site), []);
    const needs = site.needs.map((need) => ({ ...need, by: `${need.by} in the behaviour ${show(name)}` }));
    return (rule) => {
      rule.declare({ needs, migrate });
      return run({ name, root, streams: site.streams }, rule);
    };
  }

  return Object.assign(
    defineNode((site) => tree(site)),
    { toRule },
  ) as unknown as BehaviorTree<D, Data>;
}
