import { vec } from '../../geometry';
import { object, optional, parseArgument, positive } from '../../parsers';
import type { Given, Place } from '../context';
import { defineNode, reader, type Node } from '../node';
import {
  follow,
  giveUp,
  isImmobile,
  isLeashed,
  place,
  setOff,
  travelFields,
  waiting,
  wayBetween,
  type TravelOptions,
} from './travel';

export interface MoveAwayOptions extends TravelOptions {
  /** It succeeds when the centres are this far apart. Default: it goes on until it is interrupted. */
  readonly distance?: number;
}

/** It runs for a point this many seconds ahead, and aims again well before it gets there. */
const LOOK_AHEAD = 1;
const AIM_EVERY = 0.25;

export function moveAway(from: Given<Place>, options: MoveAwayOptions = {}): Node {
  const read = reader('b.moveAway', 'from', place, from);
  const parser = object<MoveAwayOptions>({ ...travelFields(), distance: optional(positive) });
  const { distance, ...moving } = parseArgument('b.moveAway', 'options', parser, options);

  return defineNode(() => (turn, saved) => {
    const progress = turn.resume('move', saved);
    const going = progress && follow(turn, progress, moving);
    if (going === 'failed') return going;
    if (going === 'blocked') return giveUp(turn, progress!);
    const watch = going === 'arrived' ? undefined : going;
    const threat = read(turn);
    const isAimed = watch && threat && !turn.isDue(turn.after(AIM_EVERY, watch.since));
    if (isAimed && distance === undefined) return watch;

    const danger = turn.locate(threat);
    const isSafe = danger && vec.distance(turn.position, danger) >= (distance ?? Infinity);
    if (!danger || isSafe || isImmobile(turn, moving)) {
      turn.stop(progress);
      return isSafe ? 'succeeded' : 'failed';
    }
    if (isAimed) return watch;
    if (isLeashed(turn)) return waiting(saved);
    const { position, facing, speed = 0 } = turn.self;
    const way = wayBetween(turn, danger, position);
    const away = vec.length(way) > 0 ? vec.normalize(way) : facing;
    return setOff(turn, vec.add(position, vec.scale(away, (moving.speed ?? speed) * LOOK_AHEAD)), moving, 0, watch);
  });
}
