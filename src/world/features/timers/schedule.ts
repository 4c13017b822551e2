/** Commands that wait for their tick. */
import { ByKey, Issued, ListPerEntity, State, TickContext, WorldValue, type AnyCommand } from '../../kernel';
import { itemsOf, type Stack } from '../../store';

export interface Timer {
  readonly due: number;
  /** Orders the timers of one tick. */
  readonly serial: number;
  readonly command: AnyCommand;
  /** The game's own name for it. */
  readonly key?: string;
  readonly owner?: string;
}

export const lastSerial = new WorldValue(0);
/** By {@link nameOf}. */
export const waiting = new ByKey<Timer>();
/** The names of the timers set for each tick, including some since cancelled. */
export const agenda = new ByKey<Stack<string>>();
/** The names of the timers that each entity owns. */
export const owned = new ListPerEntity<string>();

/** Keeps a game's keys apart from the generated ones. */
export function nameOf({ key, serial }: Partial<Timer>): string {
  return key === undefined ? `#${serial}` : `:${key}`;
}

export function cancelTimer(state: State, timerName: string): void {
  const owner = waiting.of(state).get(timerName)?.owner;
  waiting.of(state).set(timerName, undefined);
  if (owner === undefined) return;
  const slot = state.slotOf(owner)!;
  const others = owned.get(state, slot).filter((other) => other !== timerName);
  owned.set(state, slot, others);
}

/** Its owner, if it has one, exists. */
export function addTimer(state: State, timer: Timer): void {
  const timerName = nameOf(timer);
  const due = String(timer.due);
  lastSerial.set(state, timer.serial);
  waiting.of(state).set(timerName, timer);
  agenda.of(state).set(due, { top: timerName, rest: agenda.of(state).get(due) });
  if (timer.owner === undefined) return;
  const slot = state.slotOf(timer.owner)!;
  owned.set(state, slot, [...owned.get(state, slot), timerName]);
}

/** Removes and returns the commands that are due on this tick, in the order they were scheduled. */
export function takeDue({ state, tick }: TickContext): Issued[] {
  if (agenda.of(state).isEmpty) return [];
  const timerNames = itemsOf(agenda.of(state).get(String(tick)));
  agenda.of(state).set(String(tick), undefined);
  return timerNames
    .flatMap((timerName) => {
      const timer = waiting.of(state).get(timerName);
      if (timer?.due !== tick) return [];
      cancelTimer(state, timerName);
      return timer;
    })
    .sort((a, b) => a.serial - b.serial)
    .map(({ command }) => new Issued(command));
}
