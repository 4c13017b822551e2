import { lengthOf } from '../../../geometry/unit';
import type { Vec } from '../../../geometry/vector';
import { CachePart, PerEntity, type State, type TickContext } from '../../kernel';
import { characterOf } from '../../model';
import { gravityFactorOf, timeScaleOf } from '../modifiers';
import { movementTraits } from '../movement';
import type { CharacterTypes, Ground, JumpOptions, WalkOptions } from './types';

/** A standing `cmd.walk`. */
export interface Walk extends WalkOptions {
  readonly velocity: Vec;
}

/** What a character has brought with it into the air. */
export interface Flight {
  /** The last tick on which it can still jump. */
  readonly coyoteUntil?: number;
  /** The level velocity of the ground that it left. */
  readonly carried?: Vec;
  /** Given while its rise is a jump's. */
  readonly jump?: 'cuttable' | 'whole';
}

/** A jump that waits for a landing. */
export interface EarlyJump extends Omit<JumpOptions, 'inAir'> {
  readonly until: number;
  /** Whether it may come to nothing without a word. */
  readonly isOptional?: boolean;
}

export const grounds = new PerEntity<Ground>();
export const walks = new PerEntity<Walk>();
export const flights = new PerEntity<Flight>();
export const earlyJumps = new PerEntity<EarlyJump>();
/** True from a `cmd.drop` until the body next moves. */
export const drops = new PerEntity<boolean>();

export const characterCache = new CachePart((cache) => ({
  all: cache.entitiesThat(({ traits }) => !!characterOf(traits)),
  waiting: cache.entitiesWith(earlyJumps),
  dropping: cache.entitiesWith(drops),
}));

export function changeFlight(state: State, slot: number, changes: Flight): void {
  const flight = { ...flights.get(state, slot), ...changes };
  flights.set(state, slot, Object.values(flight).some((value) => value !== undefined) ? flight : undefined);
}

export function takeOff(
  context: TickContext,
  slot: number,
  reason: CharacterTypes['events']['takeOff']['reason'],
): void {
  const { state, tick } = context;
  const ground = grounds.get(state, slot)?.entity;
  if (ground === undefined) return;
  grounds.set(state, slot, undefined);
  context.emit<CharacterTypes['events']>({ kind: 'takeOff', tick, entity: state.at(slot).id, ground, reason });
}

/** How hard gravity pulls a character. */
export function pullOn(state: State, slot: number): number {
  const { gravityScale } = movementTraits(state.at(slot));
  return lengthOf(state.constants.gravity!) * gravityScale * gravityFactorOf(state, slot);
}

/** Begins a jump, and returns its speed: the one at which the highest of its ticks is at exactly that height. */
export function beginJump(state: State, slot: number, { height, canCut = true }: JumpOptions): number {
  const pull = pullOn(state, slot);
  const seconds = (timeScaleOf(state, state.at(slot)) || 1) / state.constants.tickRate;
  const toPeak = Math.max(1, Math.round(Math.sqrt((2 * height) / pull) / seconds)) * seconds;
  earlyJumps.set(state, slot, undefined);
  changeFlight(state, slot, { jump: canCut ? 'cuttable' : 'whole', coyoteUntil: undefined });
  return pull > 0 ? height / toPeak + (pull * toPeak) / 2 : 0;
}
