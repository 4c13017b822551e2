import { show } from '../../../check';
import { unit } from '../../../geometry/unit';
import { colliderOfBody, State, TickContext } from '../../kernel';
import { characterOf, levelDirection, shapeProblem, upOf, type BodyDefinition, type BodyTraits } from '../../model';
import { turnTargets } from '../turning';
import { falls, homes, movementTraits, orders, overruled, syncTargets, teleporting } from './state';
import type { Made, MovementTypes } from './types';

/** A velocity of 0, in any number of dimensions. */
export const AT_REST: readonly number[] = [0, 0, 0, 0];

/** Takes away all of a body's velocity but its fall. */
export function standStill(state: State, slot: number): void {
  const { gravity } = state.constants;
  if (!gravity || !falls(state.at(slot))) return state.velocity.set(slot, AT_REST);
  const down = unit(gravity);
  const velocity = state.velocity.get(slot);
  const fall = down.reduce((sum, part, axis) => sum + part * velocity[axis]!, 0);
  const falling = down.map((part) => part * fall + 0);
  state.velocity.set(slot, falling);
}

/** Ends the entity's `moveTo`, if it has one, and stops it. */
export function endOrder(
  context: TickContext,
  slot: number,
  reason: MovementTypes['events']['moveEnd']['reason'],
): void {
  const { state } = context;
  if (!orders.get(state, slot)) return;
  orders.set(state, slot, undefined);
  standStill(state, slot);
  context.emit<MovementTypes['events']>({ kind: 'moveEnd', tick: context.tick, entity: state.at(slot).id, reason });
}

export function setVelocity(context: TickContext, slot: number, { velocity }: Made<'setVelocity'>): string | void {
  if (context.state.at(slot).traits.body === 'static') return 'static';
  endOrder(context, slot, 'interrupted');
  context.raise(overruled, context, slot, true);
  context.state.velocity.set(slot, velocity);
}

export function halt(context: TickContext, slot: number): void {
  endOrder(context, slot, 'interrupted');
  context.raise(overruled, context, slot, false);
  standStill(context.state, slot);
}

export function teleport(context: TickContext, slot: number, { position }: Made<'teleport'>): void {
  const { state, caches } = context;
  context.raise(teleporting, context, slot);
  state.position.set(slot, position);
  caches.present.trails.cut(slot);
  syncTargets.set(state, slot, undefined);
}

export function face({ state }: TickContext, slot: number, { direction }: Made<'face'>): void {
  const facing = characterOf(state.at(slot).traits)
    ? levelDirection(direction, upOf(state.constants))
    : unit(direction);
  if (facing) state.facing.set(slot, facing);
}

export function sync(
  { state }: TickContext,
  slot: number,
  { position, velocity, facing, rotation }: Made<'sync'>,
): string | void {
  if (state.at(slot).traits.body !== 'external') return 'not external';
  if (rotation !== undefined) {
    const problem = shapeProblem({ ...state.at(slot).traits, rotation }, state.constants);
    if (problem) return `rotation ${problem.complaint}`;
    turnTargets.set(state, slot, rotation);
  }
  syncTargets.set(state, slot, position);
  if (velocity) state.velocity.set(slot, velocity);
  if (facing) state.facing.set(slot, unit(facing));
}

export function moveTo(context: TickContext, slot: number, command: Made<'moveTo'>): string | void {
  const { state } = context;
  const { to, speed, face = true } = command;
  const record = state.at(slot);
  if (record.traits.body === 'static' || record.traits.body === 'external') return record.traits.body;
  if (!record.alive) return 'dead';
  if ((speed ?? movementTraits(record).speed) === undefined) return 'no speed';
  let touching: number | undefined = 0;
  if (typeof to === 'string') {
    const other = state.find(to);
    if (!other) return 'gone';
    const own = colliderOfBody(record.traits, state.constants);
    const theirs = colliderOfBody(other.traits, state.constants);
    touching = own.isBall && theirs.isBall ? own.reach + theirs.reach : undefined;
  }
  endOrder(context, slot, 'interrupted');
  context.raise(overruled, context, slot, false);
  orders.set(state, slot, { to, speed, within: command.within ?? touching, face });
}

/** Follows up a `cmd.set`. */
export function changeMovement(
  context: TickContext,
  slot: number,
  { home }: MovementTypes['definition'],
  previous: BodyTraits,
): void {
  const { state } = context;
  const { body } = state.at(slot).traits;
  if (home) homes.set(state, slot, home);
  if (body === previous.body) return;
  syncTargets.set(state, slot, undefined);
  if (body === 'static' || body === 'external') endOrder(context, slot, 'interrupted');
  if (body === 'static') state.velocity.set(slot, AT_REST);
  context.caches.present.trails.cut(slot);
}

/** Follows up a death or a despawn. */
export function retireMovement(context: TickContext, slot: number, reason: 'died' | 'despawned'): void {
  endOrder(context, slot, reason);
  if (reason === 'died' && movementTraits(context.state.at(slot)).haltOnDeath) standStill(context.state, slot);
}

/** What an entity's facing turns, if it has them. */
const TURNED = ['sensors', 'hurtboxes', 'behavior'];

/** A game that gives a bare wall a facing most likely expects the wall to turn. */
export function checkFacing(context: TickContext, definition: BodyDefinition): void {
  const { body, shape, facing } = definition;
  if (body !== 'static' || shape?.type !== 'box' || !facing?.slice(1).some((part) => part !== 0)) return;
  if (Object.entries(definition).some(([field, value]) => value && TURNED.includes(field))) return;
  const fix = 'Give it a rotation, or leave facing out.';
  context.warn(
    'facingIgnored',
    `A static box has the facing ${show(facing)}, which does not turn a body's shape. ${fix}`,
  );
}
