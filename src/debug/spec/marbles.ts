/** A stretch of history as one call of `expectMarbles`. */
import { drawAligned } from '../../testing/diagram';
import type { Command } from '../../world';
import { channelOf, kindOf } from '../../world/kernel/namesakes';
import { isStay } from '../../world/snapshot/events';
import { fieldsOf, type Happening, type InputEvent } from '../causes/describe';
import type { History, TickRange } from '../inspector/history';
import { BUILT_IN, inOrder } from '../inspector/lanes';
import { indent, key, literal, quote } from './source';

/** Expected even when silent: that nobody was hurt is worth a test. */
const ALWAYS_EXPECTED = ['damage', 'death'];

/** Counters and solver details, which say nothing about the game and would make each marble differ. */
const INCIDENTAL = ['hitbox', 'play', 'depth'];

const PLAIN_MARBLES = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

/** A marble is one character. Past the plain ones come the CJK ideographs, of which there are enough for any row. */
function marbleAt(index: number): string {
  const beyond = index - PLAIN_MARBLES.length;
  return PLAIN_MARBLES[index] ?? String.fromCodePoint(beyond < 20_000 ? 0x4e00 + beyond : 0x20000 + beyond - 20_000);
}

/** The fields that a test should hold an event to: all of a game's own, and the names and numbers of the world's. */
function expectationOf(event: Happening): object {
  const fields = fieldsOf(event);
  if (!BUILT_IN.includes(channelOf(event))) return Object.fromEntries(fields);
  if (event.kind === 'error') return { rule: event.rule };
  const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;
  return Object.fromEntries(fields.filter(([field, value]) => isPlain(value) && !INCIDENTAL.includes(field)));
}

interface Row {
  readonly name: string;
  /** The source of its stream, unless its name says which. */
  readonly stream?: string;
  /** The source of each value on each tick. */
  readonly ticks: readonly (readonly string[])[];
}

export function commandsAt(history: History, tick: number): Command[] {
  return ((history.at(tick).lanes.get('input') ?? []) as InputEvent[]).map(({ command }) => command);
}

/** An error between ticks, or in a dispatched recipe, came from code that a test does not run. */
const recurs = (event: Happening, tick: number): boolean =>
  event.tick === tick && !(event.kind === 'error' && event.rule === 'cmd.edit');

function rowsOf(history: History, { first, last }: TickRange, entity: string | undefined): Row[] {
  const ticks = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const input = ticks.map((tick) => {
    const commands = commandsAt(history, tick);
    return commands.length === 0 ? [] : [literal(commands.length === 1 ? commands[0] : commands)];
  });
  const lanes = new Set([...ALWAYS_EXPECTED, ...ticks.flatMap((tick) => [...history.at(tick).lanes.keys()])]);
  const streams = inOrder(lanes).filter((lane) => lane !== 'input' && lane !== 'restore' && !isStay(lane));

  const rows = streams.map((lane): Row => {
    // Errors name no entity, but without a row to hear them the test would throw.
    const whose = lane === 'error' ? undefined : entity;
    const source = whose === undefined ? 'world' : `world.entity(${quote(whose)})`;
    const own = whose === undefined ? undefined : `${source}.${lane}$`;
    return {
      name: `${lane}$`,
      stream: BUILT_IN.includes(lane) ? own : `${source}.on({ kind: ${quote(kindOf(lane))} })`,
      ticks: ticks.map((tick) =>
        (history.lanesAt(tick, whose).get(lane) ?? []).flatMap((event) =>
          recurs(event, tick) ? literal(expectationOf(event)) : [],
        ),
      ),
    };
  });
  const matters = ({ name, ticks: values }: Row): boolean =>
    ALWAYS_EXPECTED.includes(name.slice(0, -1)) || values.some(({ length }) => length > 0);
  return [{ name: 'input', ticks: input }, ...rows].filter(matters);
}

/** The lines of the call, with every diagram starting in one column. */
export function writeMarbles(history: History, range: TickRange, entity: string | undefined): string[] {
  const rows = rowsOf(history, range, entity).map((row) => {
    const marbles = new Map<string, string>();
    const marbleOf = (value: string): string =>
      marbles.get(value) ?? marbles.set(value, marbleAt(marbles.size)).get(value)!;
    const frames = row.ticks.map((values) => values.map(marbleOf));
    return { ...row, frames, marbles, head: `${key(row.name)}: ${row.stream ? `[${row.stream}, ` : ''}` };
  });
  const diagrams = drawAligned(
    rows.map(({ frames }) => frames),
    [],
  );
  const headWidth = Math.max(...rows.map(({ head, stream }) => head.length + (stream ? 0 : 1)));
  const lines = rows.flatMap(({ head, stream, marbles }, i) => {
    const start = `${head}${(stream ? '' : '[').padStart(headWidth - head.length)}'${diagrams[i]}'`;
    const values = [...marbles].map(([value, marble]) => `${key(marble)}: ${value}`);
    if (values.length <= 1) return `${start}${values.length === 0 ? '' : `, { ${values[0]} }`}],`;
    return [`${start}, {`, ...indent(values.map((value) => `${value},`)), '}],'];
  });
  return ['// prettier-ignore', 'expectMarbles(world, {', ...indent(lines), '});'];
}
