/**
 * A fighter's stick, as the digits of a number pad: 6 is forward, 2 is down and 5 is at rest. Only changes are kept, so
 * a held direction costs no writes. A fighter who turns round has its recent directions mirrored with it.
 */
import { vec, type Dimensions, type Vec } from '../../geometry';
import { name, parseArgument, vector } from '../../parsers';
import { defineCommand } from '../../streams';
import { defineTable, type CommandOf, type Snapshot } from '../../world';
import { across, upOf } from '../directions';

/** A direction, held from a tick until the next one's. */
export interface Tilt {
  readonly digit: number;
  readonly since: number;
  /** Which way was forward. */
  readonly forward: Vec;
}

/** More changes of direction than any motion takes. Past it, the oldest go. */
const MAX_TILTS = 32;

/** The sine of 22.5°, which gives each of the eight directions an equal share of the circle. */
const DIAGONAL = 0.3826834323650898;

export const tilted = /* @__PURE__ */ defineCommand(
  'combat/stick',
  { entity: name, direction: vector },
  'Add moves({ buttons }) to rules.',
);
export const sticks = /* @__PURE__ */ defineTable<readonly Tilt[]>('combat/sticks', { perEntity: true });

/**
 * The command that says where a fighter's stick points, for the motions and stances of the rule `moves`. It holds until
 * the next one, and may be sent on every tick.
 *
 * @param direction - In the world's axes, of any length. All zeros is at rest. Up is against gravity. With no
 * gravity it is the world's `up`, so a game whose y points down sets `up: [0, -1]`.
 */
export function stick<D extends Dimensions>(id: string, direction: Vec<D>): CommandOf<'emit'> {
  return tilted({
    entity: parseArgument('stick', 'id', name, id),
    direction: parseArgument('stick', 'direction', vector, direction),
  });
}

function forwardOf(snapshot: Snapshot, id: string): Vec {
  return vec.normalize(across(snapshot.get(id)!.facing, upOf(snapshot)));
}

function digitOf({ digit, forward }: Tilt, now: Vec): number {
  const ahead = ((digit - 1) % 3) - 1;
  return vec.dot(forward, now) < 0 ? digit - 2 * ahead : digit;
}

/** The directions as they read for the way that the fighter faces now. */
export function asFaced(snapshot: Snapshot, id: string, tilts: readonly Tilt[]): Tilt[] {
  const forward = forwardOf(snapshot, id);
  return tilts.map((tilt) => ({ digit: digitOf(tilt, forward), since: tilt.since, forward }));
}

/** The directions with one more, or the same list if the stick has not left its last. */
export function withTilt(snapshot: Snapshot, id: string, tilts: readonly Tilt[], direction: Vec): readonly Tilt[] {
  const [forward, unit] = [forwardOf(snapshot, id), vec.normalize(direction)];
  const lean = (axis: Vec): number => (Math.abs(vec.dot(unit, axis)) > DIAGONAL ? Math.sign(vec.dot(unit, axis)) : 0);
  const digit = 5 + lean(forward) + 3 * lean(upOf(snapshot));
  const last = tilts.at(-1);
  if (digit === (last ? digitOf(last, forward) : 5)) return tilts;
  const earlier = last ? tilts : [{ digit: 5, since: 0, forward }];
  return [...earlier, { digit, since: snapshot.tick, forward }].slice(-MAX_TILTS);
}
