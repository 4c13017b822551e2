import { axesOf } from '../../../geometry/unit';
import * as vec from '../../../geometry/vec';
import type { Vec } from '../../../geometry/vector';
import { type QueryCache, type State, type TickContext } from '../../kernel';
import { characterOf, levelDirection, levelPart, ticksFor, upOf, type BodyTraits } from '../../model';
import { contactCache, touching } from '../contacts';
import { endOrder, movementTraits, standStill } from '../movement';
import { beginJump, changeFlight, characterCache, drops, earlyJumps, flights, grounds } from './state';
import { pullOn, takeOff, walks } from './state';
import type { Made } from './types';

function whyNot(state: State, slot: number): string | undefined {
  const { traits, alive } = state.at(slot);
  return !characterOf(traits) ? 'not a character' : alive ? undefined : 'dead';
}

function setRise(state: State, slot: number, speed: number): void {
  const up = upOf(state.constants);
  state.velocity.set(slot, vec.add(levelPart(state.velocity.get(slot) as Vec, up), vec.scale(up, speed)));
}

export function walk(context: TickContext, slot: number, command: Made<'walk'>): string | void {
  const { state } = context;
  const { acceleration, face } = command;
  const reason = whyNot(state, slot);
  if (reason) return reason;
  const velocity = levelPart(command.velocity, upOf(state.constants));
  const last = walks.get(state, slot);
  if (last) {
    // Games send the stick on every tick.
    const isSame = last.velocity.every((part, axis) => part === velocity[axis]);
    if (isSame && last.acceleration === acceleration && last.face === face) return;
  } else {
    const going = state.velocity.get(slot);
    endOrder(context, slot, 'interrupted');
    state.velocity.set(slot, going);
  }
  walks.set(state, slot, { velocity, acceleration, face });
}

export function jump(context: TickContext, slot: number, command: Made<'jump'>): string | void {
  const { state, tick } = context;
  const { height, inAir, canCut } = command;
  const reason = whyNot(state, slot) ?? (pullOn(state, slot) > 0 ? undefined : 'no gravity');
  if (reason) return reason;
  if (inAir || grounds.get(state, slot) || (flights.get(state, slot)?.coyoteUntil ?? -1) >= tick) {
    return setRise(state, slot, beginJump(state, slot, command));
  }
  const { jumpBuffer = 0.1 } = characterOf(state.at(slot).traits)!;
  const until = tick + ticksFor(jumpBuffer, state.constants.tickRate);
  earlyJumps.set(state, slot, { height, canCut, until, isOptional: context.isOptional(command) || undefined });
}

/** Refuses the jumps that have waited for a landing as long as they may. */
export function expireJumps(context: TickContext): void {
  const { state, tick } = context;
  for (const slot of state.inIdOrder(characterCache.of(context.cache()).waiting.slots)) {
    if (earlyJumps.get(state, slot)!.until <= tick) refuseEarlyJump(context, slot, 'airborne');
  }
}

function refuseEarlyJump(context: TickContext, slot: number, reason: string): void {
  const { state } = context;
  const early = earlyJumps.get(state, slot);
  earlyJumps.set(state, slot, undefined);
  if (!early || early.isOptional) return;
  const command: Made<'jump'> = Object.freeze({ type: 'jump', id: state.at(slot).id, height: early.height });
  context.reject(command, reason);
}

export function cutJump({ state }: TickContext, slot: number): string | void {
  if (!characterOf(state.at(slot).traits)) return 'not a character';
  if (flights.get(state, slot)?.jump !== 'cuttable') return;
  changeFlight(state, slot, { jump: undefined });
  setRise(state, slot, 0);
}

export function drop(context: TickContext, slot: number): string | void {
  const { state } = context;
  const { traits } = state.at(slot);
  if (traits.body !== 'dynamic') return traits.body;
  const beneath = characterOf(traits)
    ? [state.slotOf(grounds.get(state, slot)?.entity ?? '')]
    : [...touching.get(state, slot), ...contactCache.of(context.cache()).links.holdersOf(slot)];
  if (!beneath.some((other) => other !== undefined && movementTraits(state.at(other)).oneWay)) return 'not on a oneWay';
  drops.set(state, slot, true);
}

/** Follows up `moveTo`, `halt` and, with `isWhole`, `setVelocity`. */
export function giveUpWalk({ state }: TickContext, slot: number, isWhole: boolean): void {
  walks.set(state, slot, undefined);
  if (isWhole && flights.get(state, slot)) changeFlight(state, slot, { jump: undefined, carried: undefined });
}

export function leaveByTeleport(context: TickContext, slot: number): void {
  takeOff(context, slot, 'left');
  flights.set(context.state, slot, undefined);
  drops.set(context.state, slot, undefined);
}

/** Follows up a spawn or a `cmd.set`. */
export function standUpright(context: TickContext, slot: number, _fields: unknown, previous?: BodyTraits): void {
  const { state } = context;
  if (characterOf(state.at(slot).traits)) {
    const up = upOf(state.constants);
    const tries = [state.facing.get(slot) as Vec, ...axesOf(up.length)];
    if (vec.dot(tries[0]!, up) !== 0)
      state.facing.set(slot, tries.map((one) => levelDirection(one, up)).find(Boolean)!);
  } else if (previous && characterOf(previous)) {
    leaveByTeleport(context, slot);
    refuseEarlyJump(context, slot, 'not a character');
    walks.set(state, slot, undefined);
  }
}

/** Follows up a death or a despawn. */
export function retireCharacter(context: TickContext, slot: number, reason: 'died' | 'despawned'): void {
  const { state } = context;
  if (!characterOf(state.at(slot).traits)) return;
  if (reason === 'despawned') takeOff(context, slot, reason);
  else if (walks.get(state, slot)) standStill(state, slot);
  walks.set(state, slot, undefined);
  refuseEarlyJump(context, slot, reason === 'died' ? 'dead' : 'gone');
}

/** Those whose ground has despawned take off. */
export function loseGround(context: TickContext, cache: QueryCache): void {
  const { state, departures } = context;
  const { slots } = characterCache.of(cache).all;
  if (slots.length === 0) return;
  const gone = new Set<string | undefined>();
  for (const [slot, { reason }] of departures) {
    const { id, traits } = state.at(slot);
    if (reason === 'despawned' && traits.shape && !traits.trigger) gone.add(id);
  }
  if (gone.size === 0) return;
  const fallers = slots.filter((slot) => gone.has(grounds.get(state, slot)?.entity));
  for (const slot of cache.sort(fallers)) takeOff(context, slot, 'despawned');
}
