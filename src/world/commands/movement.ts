import { colliderOf } from '../../geometry/shapes';
import { unit } from '../../geometry/unit';
import type { Vec } from '../../geometry/vector';
import type { Draft } from '../draft';
import type { EventFields } from '../events/types';
import { falls, isDead } from '../record';
import type { State } from '../state';
import type { CommandOf } from './types';

/** A velocity of 0, in any number of dimensions. */
export const AT_REST: readonly number[] = [0, 0, 0, 0];

/** Takes away all of a body's velocity but its fall. */
function standStill(state: State, slot: number): void {
  const { gravity } = state.constants;
  if (!gravity || !falls(state.at(slot))) return state.velocity.set(slot, AT_REST);
  const down = unit(gravity);
  const velocity = state.velocity.get(slot);
  const fall = down.reduce((sum, part, axis) => sum + part * velocity[axis]!, 0);
  const falling = down.map((part) => part * fall + 0);
  state.velocity.set(slot, falling);
}

/** Ends the entity's `moveTo`, if it has one, and stops it. */
export function endOrder(draft: Draft, slot: number, reason: EventFields['moveEnd']['reason']): void {
  const { state } = draft;
  if (!state.at(slot).order) return;
  state.edit(slot).order = undefined;
  standStill(state, slot);
  draft.emit({ kind: 'moveEnd', tick: draft.tick, entity: state.at(slot).id, reason });
}

export function setVelocity(draft: Draft, slot: number, { velocity }: CommandOf<'setVelocity'>): string | void {
  if (draft.state.at(slot).traits.body === 'static') return 'static';
  endOrder(draft, slot, 'interrupted');
  draft.state.velocity.set(slot, velocity);
}

export function halt(draft: Draft, slot: number): void {
  endOrder(draft, slot, 'interrupted');
  standStill(draft.state, slot);
}

export function teleport({ state, scenes }: Draft, slot: number, { position }: { readonly position: Vec }): void {
  state.position.set(slot, position);
  scenes.present.paths.cut(slot);
  if (state.at(slot).syncTo) state.edit(slot).syncTo = undefined;
}

export function face({ state }: Draft, slot: number, { direction }: CommandOf<'face'>): void {
  state.facing.set(slot, unit(direction));
}

export function sync({ state }: Draft, slot: number, { position, velocity, facing }: CommandOf<'sync'>): string | void {
  if (state.at(slot).traits.body !== 'external') return 'not external';
  state.edit(slot).syncTo = position;
  if (velocity) state.velocity.set(slot, velocity);
  if (facing) state.facing.set(slot, unit(facing));
}

export function moveTo(draft: Draft, slot: number, command: CommandOf<'moveTo'>): string | void {
  const { state } = draft;
  const { to, speed, face = true } = command;
  const record = state.at(slot);
  if (record.traits.body === 'static' || record.traits.body === 'external') return record.traits.body;
  if (isDead(record)) return 'dead';
  if ((speed ?? record.traits.speed) === undefined) return 'no speed';
  let touching = 0;
  if (typeof to === 'string') {
    const other = state.find(to);
    if (!other) return 'gone';
    for (const { traits } of [record, other]) touching += colliderOf(traits.shape, state.constants.space).reach;
  }
  endOrder(draft, slot, 'interrupted');
  state.edit(slot).order = { to, speed, within: command.within ?? touching, face };
}
