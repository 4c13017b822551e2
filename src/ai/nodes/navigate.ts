/**
 * A walk along the paths of `navigation`.
 *
 * It heads for each waypoint in turn, and for the goal only once it can walk straight there, so it never arrives
 * through a wall or on another floor. It plans again when the static solids change, when it is blocked or overdue, and
 * every `replan` seconds if it chases an entity. That beat falls on a tick that its id decides, which spreads
 * a horde's searches evenly.
 */
import type { Vec } from '../../geometry';
import type { Place } from '../context';
import type { Guide } from '../guide';
import type { Outcome, Step } from '../node';
import { IDLE, type Moving } from '../progress';
import { isSamePlace, type Turn } from '../turn';
import { giveWay, isGivingWay, isLate, walkersAgainst } from './crowd';
import { distanceLeft, falls, follow, giveUp, isImmobile, isLeashed, isWithin, setOff, turnTowards } from './travel';
import { level, waiting, type TravelOptions } from './travel';

/** Seconds between a chaser's plans. One with this many waypoints ahead has less to gain from a new one. */
const REPLAN = 0.5;
const FAR_REPLAN = 2;
const FAR_WAYPOINTS = 4;
/** For one who should have reached a point by now, and for one whom its quarry could lead straight over an edge. */
const QUICK_REPLAN = 0.1;
/** A chaser plans again before it has passed this many waypoints. */
const CHASE_WAYPOINTS = 8;
/** In radii: a waypoint this near counts as passed, by one who is on time and by one who is held up. */
const REACHED = 0.05;
const NEAR_ENOUGH = 1.5;

interface Options extends TravelOptions {
  readonly within?: number;
  readonly replan?: number;
}

/** Whether this tick is the walker's beat. If not, it gets a turn on the next. */
function isOnBeat(turn: Turn, seconds: number): boolean {
  const { id, tick } = turn;
  const period = Math.max(1, turn.after(seconds, 0));
  let hash = 0;
  for (let i = 0; i < id.length; i++) hash = Math.imul(hash ^ id.charCodeAt(i), 0x9e3779b1) >>> 0;
  return turn.isDue(tick + period - 1 - ((tick + (hash >>> 8)) % period));
}

/** A point stands for its floor, so its height does not count. */
function isThere(turn: Turn, to: Vec | string, within: number): boolean {
  return isWithin(turn, typeof to === 'string' ? to : level(turn, to, turn.position), within);
}

/** @param onward - Whether it will go on afterwards, as on a patrol, so that a crowd need not all stand on the goal. */
export function navigate(guide: Guide, read: (turn: Turn) => Place, options: Options, onward: boolean): Step {
  const { within, replan } = options;

  /** Finds the way afresh. It keeps an order that is still right, and a chase goes on judging its headway by `going`. */
  function plan(turn: Turn, goal: Place, going?: Moving, isHeldUp = false): Outcome {
    if (goal === null || goal === undefined || (typeof goal === 'string' && !turn.world.has(goal))) return 'failed';
    const isChasing = typeof goal === 'string';
    const route = guide.route(turn.snapshot, turn.id, goal, isChasing ? CHASE_WAYPOINTS : Infinity, !falls(turn));
    if (!route) {
      turn.trace?.failed({ reason: 'noPath' });
      return 'failed';
    }
    const { position } = turn;
    const near = guide.radius * (isHeldUp ? NEAR_ENOUGH : REACHED);
    const points = [...route.points];
    while (points.length > 1 && distanceLeft(turn, position, points[0]!) <= near) points.shift();
    const isLast = route.isWhole && points.length === 1;
    const to = isLast && isChasing ? goal : points[0]!;
    // A standing place beside the goal has used up some of `within`.
    const stopAt = !isLast ? 0 : isChasing ? within : Math.max(0, (within ?? 0) - distanceLeft(turn, to as Vec, goal));
    if (isLast && !going && isThere(turn, to, stopAt ?? 0)) {
      if (options.face !== false) turnTowards(turn, turn.locate(goal)!);
      return 'succeeded';
    }
    if (isLast && onward && isHeldUp && isThere(turn, to, 2 * near)) return 'succeeded';
    if (isImmobile(turn, options)) return 'failed';
    if (isLeashed(turn, goal)) return IDLE;

    const statics = turn.watch(guide);
    const ahead = points.slice(1, route.isWhole ? -1 : undefined).slice(0, isChasing ? CHASE_WAYPOINTS : undefined);
    const made = { goal, ahead, madeOn: turn.tick, statics, isLast };
    if (!going || !isSamePlace(going.to, to) || going.plan?.isLast !== isLast)
      return { ...setOff(turn, to, options, stopAt, isChasing ? going : undefined), plan: made };
    const isSame = going.plan.statics === statics && isSamePlace(going.plan.goal, goal);
    return isSame &&
      ahead.length <= going.plan.ahead.length &&
      going.plan.ahead.every((point, i) => isSamePlace(point, ahead[i]))
      ? going
      : { ...going, plan: made };
  }

  function planAgain(turn: Turn, progress: Moving, goal: Place, going?: Moving, isHeldUp?: boolean): Outcome {
    const outcome = plan(turn, goal, going, isHeldUp);
    if (typeof outcome === 'string' || outcome === IDLE) turn.stop(progress);
    return outcome;
  }

  function arrive(turn: Turn, progress: Moving): Outcome {
    const made = progress.plan!;
    const { goal, ahead, isLast, statics } = made;
    if (isLast) {
      // Its quarry may have gone behind a wall or up a ladder since the last leg began.
      const route =
        typeof goal === 'string' ? guide.route(turn.snapshot, turn.id, goal, CHASE_WAYPOINTS, !falls(turn)) : undefined;
      const { position } = turn;
      const detour = route?.points.slice(0, -1).some((point) => distanceLeft(turn, position, point) > guide.radius);
      return typeof goal !== 'string' || (route && !detour) ? 'succeeded' : plan(turn, goal);
    }
    if (ahead.length === 0 || statics !== turn.watch(guide)) return plan(turn, goal);
    return { ...setOff(turn, ahead[0]!, options, 0), plan: { ...made, ahead: ahead.slice(1) } };
  }

  /** It tries a new plan, then waits for its turn among other walkers, and only then fails. */
  function getUnstuck(turn: Turn, progress: Moving): Outcome {
    const { to, plan: made } = progress;
    const outcome = planAgain(turn, progress, made!.goal, progress, true);
    if (typeof outcome === 'string' || outcome.node !== 'move' || !isSamePlace(outcome.to, to)) return outcome;
    const state = { isBlocked: true, isEnd: !!made!.isLast && !onward };
    const others = walkersAgainst(turn);
    // Those who are on their way somewhere else will soon have passed, so they count as a crowd too.
    const held = others.some(({ destination }) => destination) ? { ...outcome, crowd: outcome.crowd ?? {} } : outcome;
    const patient = typeof to !== 'string' && giveWay(turn, held, others, options, state);
    return patient || giveUp(turn, progress);
  }

  return (turn, saved) => {
    const progress = turn.resume('move', saved);
    if (!progress) {
      const outcome = plan(turn, read(turn));
      return outcome === IDLE ? waiting(saved) : outcome;
    }
    const { to, plan: made } = progress;
    const previous = made?.goal ?? to;
    const isChasing = typeof previous === 'string';
    const goal = isChasing ? read(turn) : previous;
    if (made?.statics === undefined || goal !== previous) return planAgain(turn, progress, goal);
    if (isGivingWay(turn, progress, options, goal)) {
      if (!turn.isDue(progress.crowd!.yieldsUntil!)) return progress;
      return planAgain(turn, progress, goal, undefined, true);
    }
    const going = follow(turn, progress, options, isChasing ? undefined : (to as Vec));
    if (going === 'failed') return going;
    if (going === 'arrived' && made.isLast) return arrive(turn, progress);
    if (isLeashed(turn, goal)) return giveUp(turn, progress);
    if (going === 'arrived') return arrive(turn, progress);
    if (going === 'blocked') return getUnstuck(turn, progress);
    if (made.statics !== turn.watch(guide)) return planAgain(turn, progress, goal, going);
    const isOverdue = (): boolean => typeof to !== 'string' && isLate(turn, going, to, options);
    const isFar = made.ahead.length >= FAR_WAYPOINTS && !isOverdue();
    const seconds = replan ?? (isFar ? FAR_REPLAN : made.isLast && falls(turn) ? QUICK_REPLAN : REPLAN);
    if (isChasing) return isOnBeat(turn, seconds) ? planAgain(turn, progress, goal, going, isOverdue()) : going;
    return isOverdue() && isOnBeat(turn, QUICK_REPLAN) ? planAgain(turn, progress, goal, going, true) : going;
  };
}
