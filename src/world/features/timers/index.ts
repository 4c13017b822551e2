/** `cmd.after` and `cmd.cancel`. */
import { integerFrom, isPlainObject, list, name, nonNegative, object, optional, Problem } from '../../../check';
import type { Parser } from '../../../check';
import {
  count,
  deadline,
  expect,
  inPlainView,
  Issued,
  onWorld,
  retired,
  savedValue,
  State,
  TickContext,
  within,
  type AnyCommand,
  type CommandIn,
  type Feature,
  type FeatureTypes,
  type Sight,
} from '../../kernel';
import { ticksFor } from '../../model';
import { EMPTY } from '../../store';
import { addTimer, agenda, cancelTimer, lastSerial, nameOf, owned, takeDue, waiting, type Timer } from './schedule';

export interface TimerOptions {
  /** The command is dropped if this entity dies or despawns first. */
  readonly owner?: string;
  /** Names it for `cmd.cancel`, and replaces any waiting command with that key. */
  readonly key?: string;
}

export interface TimerTypes extends FeatureTypes {
  commands: {
    after: { readonly seconds: number; readonly command: AnyCommand } & TimerOptions;
    cancel: { readonly key: string };
  };
  cmd: {
    after: (seconds: number, command: AnyCommand, options?: TimerOptions) => Made<'after'>;
    /** Drops the waiting command with this key, if there is one. */
    cancel: (key: string) => Made<'cancel'>;
  };
}

type Made<Type extends keyof TimerTypes['commands']> = CommandIn<TimerTypes['commands'], Type>;

const MAX_AFTER_DEPTH = 16;

function checkNesting(value: unknown): void {
  let depth = 0;
  for (let inner = value; isPlainObject(inner); inner = inner['command']) {
    if (inner['type'] === 'edit') throw new Problem('is a cmd.edit, which is not JSON and cannot wait. Use cmd.set.');
    if (++depth > MAX_AFTER_DEPTH) throw new Problem(`nests over ${MAX_AFTER_DEPTH} deep. Add the delays up instead.`);
  }
}

function after(context: TickContext, { seconds, command, key, owner }: Made<'after'>): string | void {
  const { state } = context;
  if (owner !== undefined && !state.find(owner)) return 'gone';
  if (key !== undefined) cancelTimer(state, nameOf({ key }));
  const ticks = ticksFor(seconds, state.constants.tickRate);
  if (ticks === 0) context.mechanics.applyCommand(context, new Issued(command, context.cause));
  else addTimer(state, { serial: lastSerial.get(state) + 1, due: context.tick + ticks, command, key, owner });
}

function readTimers(state: State, saved: readonly Timer[]): void {
  const { tick } = state.head;
  const last = lastSerial.get(state);
  saved.forEach((timer, i) => {
    const { serial, due, key, owner } = timer;
    const isNext = serial > (saved[i - 1]?.serial ?? 0) && serial <= last;
    expect(isNext, serial, 'above the one before it, and no more than lastTimer', i, 'serial');
    expect(due > tick, due, `later than tick, ${tick}`, i, 'due');
    expect(!owner || state.find(owner), owner, 'the id of an entity in the save', i, 'owner');
    expect(!waiting.of(state).get(nameOf(timer)), key, 'a key that no other timer has', i, 'key');
    addTimer(state, timer);
  });
  lastSerial.set(state, last);
}

/** A timer goes with its owner, or else with the entity that its command is for, unless it names a hidden one too. */
function isInView(timer: Timer, sight: Sight): boolean {
  const { id, target, owner, fields } = timer.command as AnyCommand & Readonly<Record<string, unknown>>;
  const entity = timer.owner ?? id ?? target ?? owner ?? (fields as { entity?: unknown } | undefined)?.entity;
  return typeof entity === 'string' && sight.sees(entity) && sight.drop(timer) === timer;
}

const state = { lastTimer: lastSerial, timers: waiting, agenda, owned };

export const timers = {
  state,
  saved: {
    lastTimer: inPlainView(savedValue(lastSerial, count)),
    timers: onWorld<readonly Timer[]>({
      parser(context) {
        const command: Parser<AnyCommand> = (value) => context.check('restore: timers', value);
        return list(
          object<Timer>({ serial: integerFrom(1), due: deadline, command, key: optional(name), owner: optional(name) }),
        );
      },
      write: (state) =>
        waiting
          .of(state)
          .entries()
          .map(([, timer]) => timer)
          .sort((a, b) => a.serial - b.serial),
      read: readTimers,
      inView: (saved, sight) => saved.filter((timer) => isInView(timer, sight)),
    }),
    agenda: within('timers'),
    owned: within('timers'),
  },
  commands: {
    after: {
      fields: ({ command }) => ({
        seconds: nonNegative,
        command: (value, reading) => (checkNesting(value), command(value, reading)),
        owner: optional(name),
        key: optional(name),
      }),
      check: (context, { command }, reading) => context.mechanics.check(context, command, reading),
      apply: after,
    },
    cancel: { fields: { key: name }, apply: ({ state }, { key }) => cancelTimer(state, nameOf({ key })) },
  },
  cmd: (make) => ({
    after: (seconds, command, options) => make('after', { seconds, command }, options),
    cancel: (key) => make('cancel', { key }),
  }),
  systems: { takeDue },
  listens: [
    retired.on(({ state }, slot) => {
      for (const timerName of owned.get(state, slot)) waiting.of(state).set(timerName, undefined);
      owned.set(state, slot, EMPTY);
    }),
  ],
} satisfies Feature<TimerTypes, typeof state>;
