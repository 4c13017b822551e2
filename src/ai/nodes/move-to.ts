import type { Dimensions, Vec } from '../../geometry';
import { callable, list, nonNegative, nullable, object, optional, parseArgument, positive } from '../../parsers';
import type { Fields } from '../../parsers';
import type { BehaviorContext, Given, Place } from '../context';
import { guideOf } from '../guide';
import { defineNode, reader, type Node, type Outcome, type Step } from '../node';
import { IDLE, type Moving } from '../progress';
import { isSamePlace, type Turn } from '../turn';
import { canPass, giveWay, hasClearWay, isGivingWay, isLate, walkersAgainst } from './crowd';
import { navigate } from './navigate';
import { follow, giveUp, isImmobile, isLeashed, place, point, setOff, travelFields, turnTowards } from './travel';
import { isWithin, waiting, type TravelOptions } from './travel';

/**
 * Finds the waypoints to pass on the way between two points, or nothing if there is no way. It need not list either
 * end. It must be pure: the same arguments give the same path.
 */
export type PathFunction<D extends Dimensions = Dimensions, Data = unknown> = (
  from: Vec<D>,
  to: Vec<D>,
  c: BehaviorContext<D, Data>,
) => readonly Vec<D>[] | null | undefined;

export interface MoveToOptions<D extends Dimensions = Dimensions, Data = unknown> extends TravelOptions {
  /** It has arrived when the centres are this close, as `snapshot.range` measures. Default: 0 for a point, and touching for an entity. */
  readonly within?: number;
  /** The result of `navigation`, or a function of your own. Default: a straight line. */
  readonly path?: PathFunction<D, Data>;
  /** Seconds after which the path to an entity is found afresh. Default: 0.5, or with `navigation` 0.1 to 2. */
  readonly replan?: number;
}

export function moveToFields(): Fields<MoveToOptions> {
  return { ...travelFields(), within: optional(nonNegative), path: optional(callable()), replan: optional(positive) };
}

type Plan = NonNullable<Moving['plan']>;

/**
 * A step that goes where `read` says. It reads a point once, and an id on every turn.
 * @param onward - Where it will go afterwards, if its goal is itself only a waypoint.
 */
export function journey(
  where: string,
  read: (turn: Turn) => Place,
  options: MoveToOptions,
  onward?: (turn: Turn) => Vec,
): Step {
  const { path, within, replan = 0.5 } = options;
  const guide = guideOf(path);
  if (guide) return navigate(guide, read, options, !!onward);
  const waypoints = optional(nullable(list(point)));

  /** Heads for the next waypoint, or with none left for the goal. */
  function nextLeg(turn: Turn, { goal, ahead, madeOn }: Plan, previous?: Moving): Moving {
    // The last waypoint to an entity may well be under its feet.
    const isLast =
      ahead.length === 0 ||
      (ahead.length === 1 && typeof goal === 'string' && turn.snapshot.lineOfSight(turn.id, goal));
    const leg = isLast ? setOff(turn, goal, options, within, previous) : setOff(turn, ahead[0]!, options, 0, previous);
    return { ...leg, plan: { goal, ahead: ahead.slice(1), madeOn } };
  }

  function start(turn: Turn, goal: Place, previous?: Moving): Outcome {
    const end = turn.locate(goal);
    if (!end) return 'failed';
    if (isWithin(turn, goal!, within ?? 0) && (!path || turn.snapshot.lineOfSight(turn.id, goal!))) {
      if (options.face !== false) turnTowards(turn, end);
      return 'succeeded';
    }
    if (isImmobile(turn, options)) return 'failed';
    if (isLeashed(turn, goal)) return IDLE;
    if (!path) return setOff(turn, goal!, options, within, previous);
    const found = parseArgument(where, 'the path', waypoints, path(turn.position, end, turn), end.length);
    if (!found) {
      turn.trace?.failed({ reason: 'noPath' });
      return 'failed';
    }
    const ahead = found.filter((waypoint) => !isSamePlace(waypoint, turn.position) && !isSamePlace(waypoint, end));
    return nextLeg(turn, { goal: goal!, ahead, madeOn: turn.tick }, previous);
  }

  function restart(turn: Turn, goal: Place, progress: Moving, watch?: Moving): Outcome {
    const outcome = start(turn, goal, watch);
    if (typeof outcome === 'string') turn.stop(progress);
    return outcome;
  }

  /** What to do about other walkers in the way to a point, for one who is late or blocked. With none, nothing. */
  function getThrough(turn: Turn, progress: Moving, to: Vec, isBlocked: boolean): Outcome | undefined {
    const { plan } = progress;
    const others = walkersAgainst(turn);
    if (others.length === 0) return undefined;
    const isGoal = !plan || isSamePlace(to, plan.goal);
    const next = isGoal ? onward?.(turn) : turn.locate(plan.ahead[0] ?? plan.goal);
    if (next && canPass(turn, others, to, next, isBlocked, isGoal && !!path)) {
      if (!isGoal) return { ...nextLeg(turn, plan), crowd: { skipped: to } };
      turn.stop(progress);
      return 'succeeded';
    }
    return giveWay(turn, progress, others, options, { isBlocked, isEnd: !next });
  }

  /** Gives the order of a leg again. */
  function resume(turn: Turn, { to, plan, crowd }: Moving): Moving {
    const leg = setOff(turn, to, options, !plan || isSamePlace(to, plan.goal) ? within : 0);
    return { ...leg, plan, crowd: { skipped: crowd?.skipped } };
  }

  /** One that passed a waypoint in a crowd may have been pushed behind a wall, and then goes back to it. */
  function goBack(turn: Turn, progress: Moving): Outcome {
    const { to, plan, crowd } = progress;
    if (!plan || !crowd?.skipped || hasClearWay(turn, turn.locate(to)!)) return giveUp(turn, progress);
    const ahead = isSamePlace(to, plan.goal) ? [] : [to as Vec, ...plan.ahead];
    return { ...setOff(turn, crowd.skipped, options, 0), plan: { ...plan, ahead } };
  }

  return (turn, saved) => {
    const progress = turn.resume('move', saved);
    if (!progress) {
      const outcome = start(turn, read(turn));
      return outcome === IDLE ? waiting(saved) : outcome;
    }
    const { to, plan } = progress;
    const goal = plan?.goal ?? to;
    const isChasing = typeof goal === 'string';
    if (isChasing) {
      const wanted = read(turn);
      if (wanted !== goal) return restart(turn, wanted, progress);
    }
    if (isGivingWay(turn, progress, options, goal))
      return turn.isDue(progress.crowd!.yieldsUntil!) ? resume(turn, progress) : progress;
    const going = follow(turn, progress, options, isChasing ? undefined : (to as Vec));
    if (going === 'failed') return going;
    if (going === 'arrived' && isSamePlace(to, goal)) return 'succeeded';
    if (onward && turn.member.ledgeOn === turn.tick) {
      turn.stop(progress);
      return 'succeeded';
    }
    if (isLeashed(turn, goal)) return giveUp(turn, progress);
    if (going !== 'arrived' && (plan || onward) && typeof to !== 'string') {
      const isBlocked = going === 'blocked';
      const outcome =
        isBlocked || isLate(turn, going, to, options)
          ? getThrough(turn, isBlocked ? progress : going, to, isBlocked)
          : undefined;
      if (outcome) return outcome;
    }
    if (going === 'blocked') return goBack(turn, progress);
    if (plan && isChasing && turn.isDue(turn.after(replan, plan.madeOn)))
      return restart(turn, goal, progress, going === 'arrived' ? undefined : going);
    return going === 'arrived' ? nextLeg(turn, plan!) : going;
  };
}

export function moveTo(to: Given<Place>, options: MoveToOptions = {}): Node {
  const read = reader('b.moveTo', 'to', place, to);
  const step = journey('b.moveTo', read, parseArgument('b.moveTo', 'options', object(moveToFields()), options));
  return defineNode(() => step);
}
