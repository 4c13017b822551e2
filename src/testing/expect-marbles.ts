import { isObservable, Subscription, type Observable } from 'rxjs';
import { flag, getOwn, integerFrom, object, optional, parseArgument, show } from '../check';
import type { World } from '../create-world';
import type { Dimensions } from '../geometry/vector';
import type { Commands } from '../world';
import { drawAligned, parseDiagram, type Frames } from './diagram';
import { matches } from './matches';

/** What each marble stands for. With none given, any value matches any marble. */
export type MarbleValues = Readonly<Record<string, unknown>>;

/** What one of the world's streams should emit; or with a stream first, what that should. */
export type MarbleRow =
  | string
  | readonly [diagram: string, values?: MarbleValues]
  | readonly [stream: Observable<unknown>, diagram: string, values?: MarbleValues];

/** `input` is what to dispatch. Every other row is named after one of the world's streams, or brings its own. */
export interface MarbleSpec<D extends Dimensions = Dimensions, Data = unknown> {
  readonly input?: readonly [diagram: string, commands: Readonly<Record<string, Commands<D, Data>>>];
  readonly [row: string]: MarbleRow | undefined;
}

export interface MarbleOptions {
  /** Input goes in on a character's first tick, and its events may come on any. Default: 1. */
  readonly ticksPerChar?: number;
  /** Restores the world to its own snapshot after every tick, which exposes state hidden in a rule. Default: false. */
  readonly restoreEveryTick?: boolean;
}

/** Stands in a recording for the end of a stream, drawn as `|`. */
const COMPLETE = Symbol('complete');

interface Expectation {
  readonly name: string;
  readonly stream: Observable<unknown>;
  readonly frames: Frames;
  readonly values: MarbleValues | undefined;
  /** What the stream emitted in each frame, and on which tick. */
  readonly actual: { value: unknown; tick: number }[][];
}

function assertDefined(name: string, frames: Frames, values: MarbleValues): void {
  const missing = frames.flat().find((marble) => marble !== '|' && !Object.hasOwn(values, marble));
  if (missing)
    throw new TypeError(
      `expectMarbles: ${name} has the marble "${missing}" but no value for it. Add { ${missing}: … }.`,
    );
}

function expectationOf(world: object, name: string, row: MarbleRow): Expectation {
  const parts: readonly unknown[] = Array.isArray(row) ? row : [row];
  const [stream, diagram, values] = isObservable(parts[0])
    ? parts
    : [(world as Record<string, unknown>)[name], ...parts];
  if (!isObservable(stream) || typeof diagram !== 'string') {
    const fix = "Name one of the world's streams, as in damage$: ['--d', values], or write [stream$, '--d', values].";
    throw new TypeError(
      `expectMarbles: the row ${show(name)} has no ${isObservable(stream) ? 'diagram' : 'stream'}. ${fix}`,
    );
  }
  const frames = parseDiagram(name, diagram);
  if (values) assertDefined(name, frames, values as MarbleValues);
  return { name, stream, frames, values: values as MarbleValues | undefined, actual: [] };
}

function fits({ values }: Expectation, marble: string | undefined, value: unknown): boolean {
  if (marble === undefined || marble === '|' || value === COMPLETE) return marble === '|' && value === COMPLETE;
  return !values || matches(value, getOwn(values, marble));
}

function describe(value: unknown): string {
  if (value === COMPLETE) return 'the end of the stream';
  const readable = (_: string, part: unknown): unknown => {
    if (part instanceof Set || part instanceof Map) return [...part];
    return part instanceof Error || typeof part === 'function' ? String(part) : part;
  };
  return JSON.stringify(value, readable) ?? String(value);
}

/** The lines that show how a row went wrong, or none. */
function compare(row: Expectation, length: number): string[] {
  const { name, frames, values = {}, actual } = row;
  const wrong: number[] = [];
  const notes: string[] = [];
  const drawn = Array.from({ length }, (_, frame) => {
    const [expected, emitted] = [frames[frame] ?? [], actual[frame] ?? []];
    if (expected.length !== emitted.length || emitted.some(({ value }, i) => !fits(row, expected[i], value)))
      wrong.push(frame);
    return emitted.map(({ value, tick }, i) => {
      if (fits(row, expected[i], value)) return expected[i]!;
      const wanted = getOwn(values, expected[i] ?? '');
      notes.push(`tick ${tick}: got ${describe(value)}${wanted === undefined ? '' : `, expected ${describe(wanted)}`}`);
      return ['|', ...Object.keys(values)].find((marble) => fits(row, marble, value)) ?? '?';
    });
  });
  if (wrong.length === 0) return [];
  const [expected, got, marks] = drawAligned([frames, drawn], wrong);
  return [
    name,
    `  expected  ${expected}`,
    `  actual    ${got}`,
    `            ${marks}`,
    ...notes.slice(0, 10).map((note) => `  ${note}`),
  ];
}

/**
 * Steps a world through a marble diagram, and throws unless every row matches. It works in any test runner.
 *
 * One character is one tick and the first is the next tick. `-` is nothing, a group `(ab)` takes one tick, `|` is the
 * end of a stream, and spaces are ignored. The world runs for the longest row. Expected values match partially.
 *
 * @example
 * expectMarbles(world, {
 *   input:   ['p---', { p: cmd.play('hero', 'slash') }],
 *   damage$: ['---d', { d: { target: 'orc' } }],
 *   hurt:    [world.damage$.pipe(map((e) => e.amount)), '---a', { a: 10 }],
 * });
 */
export function expectMarbles<D extends Dimensions, Data>(
  world: World<D, Data>,
  spec: MarbleSpec<NoInfer<D>, NoInfer<Data>>,
  options: MarbleOptions = {},
): void {
  const parser = object<MarbleOptions>({ ticksPerChar: optional(integerFrom(1)), restoreEveryTick: optional(flag) });
  const { ticksPerChar = 1, restoreEveryTick } = parseArgument('expectMarbles', 'options', parser, options);
  const { input: [script, commands] = ['', {}], ...rest } = spec;
  const inputs = parseDiagram('input', script);
  assertDefined('input', inputs, commands ?? {});
  const rows = Object.entries(rest).flatMap(([name, row]) =>
    row === undefined ? [] : expectationOf(world, name, row),
  );
  const length = Math.max(inputs.length, ...rows.map(({ frames }) => frames.length));
  if (rows.length === 0 || length === 0) {
    throw new TypeError("expectMarbles: the spec expects nothing. Add a row with a diagram, such as damage$: '---'.");
  }

  let frame = 0;
  const errors: unknown[] = [];
  const subscriptions = new Subscription();
  for (const { stream, actual } of rows) {
    const record = (value: unknown): unknown => (actual[frame] ??= []).push({ value, tick: world.tick });
    subscriptions.add(
      stream.subscribe({ next: record, complete: () => record(COMPLETE), error: (error) => errors.push(error) }),
    );
  }
  try {
    for (; frame < length; frame++) {
      for (const marble of inputs[frame] ?? []) world.dispatch(commands[marble]!);
      for (let tick = 0; tick < ticksPerChar; tick++) {
        world.step();
        if (restoreEveryTick) world.restore(world.snapshot);
      }
    }
  } finally {
    subscriptions.unsubscribe();
  }

  if (errors.length > 0) throw errors[0];
  const report = rows.flatMap((row) => compare(row, length));
  if (report.length > 0) throw new Error(['The marbles do not match.', ...report].join('\n'));
}
