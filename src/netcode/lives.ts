/**
 * Tells whether an id still names the life that it named some ticks ago. A life ends with a death or a despawn, and
 * the next begins with a revival or a spawn. Both can happen within one tick, so two snapshots alone cannot tell.
 */
import type { Command } from '../world';
import { timers } from '../world/features/timers';
import { Phase, type State } from '../world/kernel/state';
import { ticksFor } from '../world/model';
import { Snapshot } from '../world/snapshot/snapshot';
import { itemsOf } from '../world/store';

/** The commands of `cmd.after` that begin the next tick, in order. In mid-tick none, as a rule's commands come first. */
function commandsDue(state: State): Command[] {
  if (state.head.phase !== Phase.done) return [];
  const next = state.head.tick + 1;
  return [...new Set(itemsOf(timers.state.agenda.of(state).get(String(next))))]
    .flatMap((name) => timers.state.timers.of(state).get(name) ?? [])
    .filter(({ due }) => due === next)
    .sort((a, b) => a.serial - b.serial)
    .map(({ command }) => command as Command);
}

/** What a command comes to on the tick that it applies. */
function immediate(command: Command, tickRate: number): Command {
  const isNow = command.type === 'after' && ticksFor(command.seconds, tickRate) === 0;
  return isNow ? immediate(command.command as Command, tickRate) : command;
}

/** Whether waiting commands give this id a new life before a hit that is dispatched now can land. */
function isAboutToReturn(id: string, state: State): boolean {
  const record = state.find(id);
  let status = !record ? 'gone' : record.alive ? 'living' : 'dead';
  for (const command of commandsDue(state).map((due) => immediate(due, state.constants.tickRate))) {
    if (command.type === 'despawn' && command.id === id) status = 'gone';
    if (command.type === 'revive' && command.id === id && status === 'dead') status = 'new';
    if (command.type === 'spawn' && command.definition.id === id && status === 'gone') status = 'new';
  }
  return status === 'new';
}

export class Lives {
  /** Those that lead to the present. A despawn needs no note, since the next entity with its id has another `birth`. */
  #deaths: { readonly tick: number; readonly entity: string }[] = [];

  noteDeath(tick: number, entity: string): void {
    this.#deaths.push({ tick, entity });
  }

  /** Forgets the deaths that lie outside the time from the end of one tick to the end of another. */
  keepBetween(oldestTick: number, newestTick: number): void {
    this.#deaths = this.#deaths.filter(({ tick }) => tick > oldestTick && tick <= newestTick);
  }

  /** Whether an entity has lived from one snapshot to the other without a break. */
  isSame(id: string, past: Snapshot, present: Snapshot): boolean {
    const [then, now] = [past, present].map((snapshot) => Snapshot.stateOf(snapshot).find(id));
    if (!then?.alive || !now?.alive || then.birth !== now.birth) return false;
    return !this.#deaths.some(({ tick, entity }) => tick > past.tick && entity === id);
  }

  /** Whether a hit that was judged in the past, and is dispatched now, would land on a later life. */
  wouldHitAnother(id: string, past: Snapshot, present: Snapshot): boolean {
    const state = Snapshot.stateOf(present);
    return (!!state.find(id)?.alive && !this.isSame(id, past, present)) || isAboutToReturn(id, state);
  }
}
