/** The `b` of `behavior((b) => …)`. */
import type { Observable } from 'rxjs';
import type { AbilityDefinition } from '../combat';
import type { Dimensions, Vec } from '../geometry';
import type { RuleContext } from '../streams';
import type { Clip, Commands, JumpOptions, LockOnOptions, PlayOptions } from '../world';
import type { Condition, Given, Place } from './context';
import type { BehaviorNode, Node } from './node';
import { face, issue, play } from './nodes/actions';
import { random, select, utility, type UtilityOptions } from './nodes/choice';
import { on, waitFor } from './nodes/events';
import { attempt, idle, inOrder, loop, timeout, together, wait } from './nodes/flow';
import { asLongAs, cooldown, forget, once, waitUntil, when } from './nodes/guards';
import { jump } from './nodes/jump';
import { lockOn } from './nodes/lock-on';
import { moveAway, type MoveAwayOptions } from './nodes/move-away';
import { moveTo, type MoveToOptions } from './nodes/move-to';
import { patrol, type PatrolOptions } from './nodes/patrol';
import { use } from './nodes/use';
import type { OwnStreams } from './own-streams';

/** `E`, the type of `c.event`, is never inferred from a node's parts. It comes down from the `on` around them. */
type Steps<D extends Dimensions, Data, E> = BehaviorNode<D, Data, NoInfer<E>>[];
type Rated<D extends Dimensions, Data, E> = Readonly<
  Record<string, readonly [Given<number, D, Data, NoInfer<E>>, BehaviorNode<D, Data, NoInfer<E>>]>
>;
type Stream<D extends Dimensions, Data, T> = (me: OwnStreams<D, Data>, rule: RuleContext<D, Data>) => Observable<T>;
/** What is left of an event once it has been kept as JSON. */
type Kept<T> = T extends { readonly snapshot: unknown } ? Omit<T, 'snapshot' | 'cause'> : T;

/**
 * Makes the nodes of a behaviour. A node runs until it succeeds or fails, or it is skipped because it does not apply.
 * Where a node takes several `steps`, they run as a {@link sequence}. Durations are seconds of the world's time.
 */
export interface BehaviorBuilder<D extends Dimensions = Dimensions, Data = unknown> {
  /**
   * Runs the first branch that neither is skipped nor fails, and ends when that succeeds. Earlier branches are tried
   * on every tick, and interrupt later ones. `behavior$` reports the name of the one that runs.
   */
  select<E>(branches: Readonly<Record<string, BehaviorNode<D, Data, NoInfer<E>>>>): BehaviorNode<D, Data, E>;

  /**
   * Draws one of `name: [weight, node]` and runs it to its end. If that one cannot start, it draws from the rest.
   * @example b.random({ jab: [3, b.play('jab')], smash: [1, b.play('smash')] })
   */
  random<E>(branches: Rated<D, Data, E>): BehaviorNode<D, Data, E>;

  /**
   * A {@link select} over `name: [score, node]`, highest score first on every tick. A score of 0 or less rules its
   * branch out. A tie goes to the running branch, then to the earlier.
   */
  utility<E>(branches: Rated<D, Data, E>, options?: UtilityOptions): BehaviorNode<D, Data, E>;

  /** Runs each step from the tick on which the last one ends. It passes over one that is skipped, and fails with one that fails. */
  sequence<E>(...steps: Steps<D, Data, E>): BehaviorNode<D, Data, E>;

  /** Runs nodes side by side until all have ended. If one fails, it stops the rest and fails. */
  parallel<E>(...nodes: Steps<D, Data, E>): BehaviorNode<D, Data, E>;

  /** Runs nodes side by side until one succeeds or fails, then stops the rest and does the same. */
  race<E>(...nodes: Steps<D, Data, E>): BehaviorNode<D, Data, E>;

  /** Repeats its steps until one fails. No more than one pass begins on a tick. */
  loop<E>(...steps: Steps<D, Data, E>): BehaviorNode<D, Data, E>;

  /** Runs its steps, and if they fail is skipped instead, so that a sequence or a loop goes on. */
  try<E>(...steps: Steps<D, Data, E>): BehaviorNode<D, Data, E>;

  /** Repeats its steps while a condition holds. On the tick that it does not, it stops them and is skipped. */
  while<E>(condition: Condition<D, Data, NoInfer<E>>, ...steps: Steps<D, Data, E>): BehaviorNode<D, Data, E>;

  /** Runs its steps to their end if a condition holds at the start, and is skipped otherwise. */
  when<E>(condition: Condition<D, Data, NoInfer<E>>, ...steps: Steps<D, Data, E>): BehaviorNode<D, Data, E>;

  /** As {@link when}, but once its steps have started it is skipped for the rest of the entity's life. */
  once<E>(condition: Condition<D, Data, NoInfer<E>>, ...steps: Steps<D, Data, E>): BehaviorNode<D, Data, E>;

  /** Runs its steps, and is skipped until `seconds` after they started. */
  cooldown<E>(seconds: Given<number, D, Data, NoInfer<E>>, ...steps: Steps<D, Data, E>): BehaviorNode<D, Data, E>;

  /** Clears all of the entity's cooldowns, `once` marks and places on patrols, and succeeds. */
  forget<E>(): BehaviorNode<D, Data, E>;

  /** Runs its steps, but stops them and fails if they have not ended after `seconds`. */
  timeout<E>(seconds: Given<number, D, Data, NoInfer<E>>, ...steps: Steps<D, Data, E>): BehaviorNode<D, Data, E>;

  /**
   * Runs its steps when a stream has emitted since the entity's last tick, with the latest value as `c.event`, and is
   * skipped otherwise. A new value starts them again. A stream of `me` is for one entity, and one of `rule` for all.
   * @example b.on((me) => me.noise$, b.moveTo((c) => c.event.position))
   */
  on<T, E>(stream: Stream<D, Data, T>, ...steps: Steps<D, Data, Kept<T>>): BehaviorNode<D, Data, E>;

  /** Succeeds after `seconds`. */
  wait<E>(seconds: Given<number, D, Data, NoInfer<E>>): BehaviorNode<D, Data, E>;

  /** Succeeds when a stream next emits. See {@link on}. */
  waitFor<E>(stream: Stream<D, Data, unknown>): BehaviorNode<D, Data, E>;

  /** Succeeds when a condition holds, which may be at once. */
  waitUntil<E>(condition: Condition<D, Data, NoInfer<E>>): BehaviorNode<D, Data, E>;

  /** Does nothing until it is interrupted. */
  idle<E>(): BehaviorNode<D, Data, E>;

  /**
   * Goes to a point, which is read once, or after an entity, whose id is read on every tick. It fails if there is no
   * such place or no path, if the way is blocked, or if another command takes over the entity's movement.
   */
  moveTo<E>(to: Given<Place<D>, D, Data, NoInfer<E>>, options?: MoveToOptions<D, Data>): BehaviorNode<D, Data, E>;

  /** Runs straight away from a point or an entity, aiming afresh four times a second. It fails as {@link moveTo} does. */
  moveAway<E>(from: Given<Place<D>, D, Data, NoInfer<E>>, options?: MoveAwayOptions): BehaviorNode<D, Data, E>;

  /**
   * Walks round its points for ever. After an interruption it goes on to the one it was heading for.
   * If it cannot reach one it fails, and starts with the next. A character with `stopAtLedges` counts an edge as the
   * point that it was heading for, and so turns round there.
   */
  patrol<E>(
    points: Given<readonly Vec<D>[], D, Data, NoInfer<E>>,
    options?: PatrolOptions<D, Data>,
  ): BehaviorNode<D, Data, E>;

  /** Turns at once towards a point or an entity. It fails if there is none. */
  face<E>(towards: Given<Place<D>, D, Data, NoInfer<E>>): BehaviorNode<D, Data, E>;

  /**
   * Keeps facing an entity, whose id is read on every tick, until it is interrupted. Put it in a {@link race} with
   * what it does meanwhile. It fails if there is no such living entity, or if another command takes over the lock.
   * @example b.race(b.lockOn((c) => c.target, { turnRate: 180 }), b.play('breath'))
   */
  lockOn<E>(
    target: Given<string | null | undefined, D, Data, NoInfer<E>>,
    options?: LockOnOptions,
  ): BehaviorNode<D, Data, E>;

  /**
   * Makes a character jump, and succeeds when it lands. In the air it fails, unless `inAir` is set. A move goes on
   * meanwhile, so `b.parallel(b.moveTo(ledge), b.jump({ height: 2 }))` is a leap.
   */
  jump<E>(options: Given<JumpOptions, D, Data, NoInfer<E>>): BehaviorNode<D, Data, E>;

  /** Plays a clip, and succeeds on the tick that it finishes. It fails if the clip is cut short or ignored. */
  play<E>(clip: Given<string | Clip, D, Data, NoInfer<E>>, options?: PlayOptions): BehaviorNode<D, Data, E>;

  /**
   * Uses an ability, and succeeds when it has finished. It is skipped if the ability would be refused, and fails if
   * the cast is interrupted. The world needs the rule `abilities`.
   * @param on - An entity or a point. Default: for an ability that needs an enemy, the entity's target.
   */
  use<E>(ability: AbilityDefinition, on?: Given<Place<D>, D, Data, NoInfer<E>>): BehaviorNode<D, Data, E>;

  /**
   * Issues any commands and succeeds. Conditions see what they did from the next tick.
   * @example b.do((c) => cmd.noise({ position: c.position, radius: 200, source: c.id }))
   */
  do<E>(commands: Given<Commands<D, Data>, D, Data, NoInfer<E>>): BehaviorNode<D, Data, E>;
}

export const builder: Readonly<Record<keyof BehaviorBuilder, (...parts: never[]) => Node>> = {
  select,
  random,
  utility,
  sequence: (...steps: Node[]) => inOrder('b.sequence', steps),
  parallel: (...nodes: Node[]) => together('b.parallel', nodes, ['failed']),
  race: (...nodes: Node[]) => together('b.race', nodes, ['failed', 'succeeded']),
  loop,
  try: attempt,
  while: asLongAs,
  when,
  once,
  cooldown,
  forget,
  timeout,
  on,
  wait,
  waitFor,
  waitUntil,
  idle,
  moveTo,
  moveAway,
  patrol,
  face,
  lockOn,
  jump,
  play,
  use,
  do: issue,
};
