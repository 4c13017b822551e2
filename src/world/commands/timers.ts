import type { Draft } from '../draft';
import type { State } from '../state';
import { itemsOf } from '../store/stack';
import type { Command, CommandOf } from './types';

/** Keeps a game's keys apart from the generated ones. */
export const timerKey = (key: string): string => `:${key}`;

export function cancelTimer(state: State, key: string): void {
  const owner = state.timers.get(key)?.owner;
  state.timers.set(key, undefined);
  if (owner === undefined) return;
  const record = state.edit(state.slotOf(owner)!);
  record.timers = record.timers.filter((other) => other !== key);
}

/** Puts a command off for some ticks. Its owner, if it has one, exists. */
export function schedule(
  { state }: Pick<Draft, 'state'>,
  { command, owner, key: name }: CommandOf<'after'>,
  ticks: number,
): void {
  const serial = ++state.head.lastTimer;
  const key = name === undefined ? `#${serial}` : timerKey(name);
  const due = state.head.tick + ticks;
  state.timers.set(key, { due, serial, command, owner });
  state.agenda.set(String(due), { top: key, rest: state.agenda.get(String(due)) });
  if (owner === undefined) return;
  const record = state.edit(state.slotOf(owner)!);
  record.timers = [...record.timers, key];
}

/** Removes and returns the commands that are due on this tick, in the order they were scheduled. */
export function takeDueCommands(state: State): Command[] {
  if (state.agenda.isEmpty) return [];
  const { tick } = state.head;
  const keys = itemsOf(state.agenda.get(String(tick)));
  state.agenda.set(String(tick), undefined);
  return keys
    .flatMap((key) => {
      const timer = state.timers.get(key);
      if (timer?.due !== tick) return [];
      cancelTimer(state, key);
      return timer;
    })
    .sort((a, b) => a.serial - b.serial)
    .map(({ command }) => command);
}
