/**
 * "Copy as test": a range of the history as the source of a spec that passes as it stands.
 *
 * A range that begins in mid-fight starts from a save. Where the game changed the world between two ticks, by
 * restoring another state or registering a clip, the spec does the same between two calls of `expectMarbles`.
 */
import { name, object, optional, text, type Parser } from '../../check';
import { createWorld, type World } from '../../create-world';
import type { Clip, Snapshot } from '../../world';
import type { WorldOptions } from '../../world-options';
import type { History, TickRange } from '../inspector/history';
import { commandsAt, writeMarbles } from './marbles';
import { indent, literal, quote } from './source';

/** A world's rules are code, which no recording holds, so a copied test needs to be told where they are. */
export interface TestOptions {
  /**
   * The source of an expression that makes a fresh world like the inspected one, such as `'createArena()'`. It may
   * use `createWorld`. Default: a world with the same space and clips, and the standard rules.
   */
  readonly world?: string;
  /** The `import` lines that the expression needs. */
  readonly imports?: string;
  /** The module that exports `test`, such as `'node:test'`. Default: `'vitest'`. */
  readonly runner?: string;
  /** Begins the title of the test. Default: `'the fight'`. */
  readonly title?: string;
}

export const testOptions: Parser<TestOptions> = (value, reading) =>
  object<TestOptions>({
    world: optional(name),
    imports: optional(text),
    runner: optional(name),
    title: optional(name),
  })(value, reading);

/** Ticks that ran one after another, and what the game did just before them. */
interface Stretch {
  readonly first: number;
  last: number;
  readonly clips: readonly Clip[];
  readonly save: string | undefined;
}

const NEEDS_RULES =
  "This world has rules of its own, so replace createWorld(…) with the game's. The option test.world does that for you.";

/** A test's source, and a sentence for the person who asked for it. */
export interface Spec {
  readonly text: string;
  readonly note: string;
}

export class SpecWriter {
  /** What a fresh world from the game is taken to have. */
  readonly #clips: readonly Clip[];
  /** The snapshot that it has, if that is known: a range that begins there needs no save. */
  readonly #origin: Snapshot | undefined;

  constructor(
    private readonly world: World,
    private readonly history: History,
    private readonly options: TestOptions = {},
  ) {
    this.#clips = world.snapshot.clips();
    this.#origin = world.tick === 0 && options.world ? world.snapshot : undefined;
  }

  write(wanted: TickRange, entity: string | undefined): Spec {
    const { history } = this;
    const [first, last] = [Math.max(wanted.first, history.first + 1), Math.min(wanted.last, history.last)];
    if (first > last) {
      const held = history.first < history.last ? `ticks ${history.first + 1} to ${history.last}` : 'no tick yet';
      throw new RangeError(
        `Copy as test: the range is ticks ${wanted.first} to ${wanted.last}, but the history holds ${held}. Run the world, or choose among those.`,
      );
    }
    const stretches = this.#split({ first, last });
    const { dimensions, tickRate, up, gravity } = history.at(first).snapshot;
    const standard: WorldOptions = { dimensions, tickRate, up, gravity, clips: this.#clips };
    const {
      world = `createWorld(${literal(standard)})`,
      imports = '',
      runner = 'vitest',
      title = 'the fight',
    } = this.options;
    const warning = this.options.world || this.#replays(standard, stretches) ? [] : [NEEDS_RULES];

    const saves: string[] = [];
    const steps = stretches.flatMap(({ clips, save, ...range }) => {
      const saved = `savedAtTick${range.first - 1}`;
      if (save) saves.push('', `function ${saved}() {`, `  return ${quote(save)};`, '}');
      return [
        ...clips.map((clip) => `world.registerClip(${literal(clip)});`),
        ...(save ? [`world.restore(${saved}());`] : []),
        ...writeMarbles(history, range, entity),
      ];
    });
    const ticks = first === last ? `tick ${first}` : `ticks ${first} to ${last}`;
    const needsCreateWorld = /\bcreateWorld\b/.test(world) && !/\bcreateWorld\b/.test(imports);
    const lines = [
      `import { test } from ${quote(runner)};`,
      ...(needsCreateWorld ? ["import { createWorld } from 'rx-combat';"] : []),
      "import { expectMarbles } from 'rx-combat/testing';",
      ...(imports ? [imports] : []),
      '',
      `test(${quote(`${title}, ${ticks}${entity === undefined ? '' : `, for ${entity}`}`)}, () => {`,
      ...indent([...warning.map((line) => `// ${line}`), `const world = ${world};`, ...steps]),
      '});',
      ...saves,
      '',
    ];
    return { text: lines.join('\n'), note: [`It covers ${ticks}.`, ...warning].join(' ') };
  }

  #split({ first, last }: TickRange): Stretch[] {
    const { history, world } = this;
    const stretches: Stretch[] = [];
    const known = new Map(this.#clips.map((clip) => [clip.name, clip]));
    for (let tick = first; tick <= last; tick++) {
      const { snapshot: before, ended } = history.at(tick - 1);
      // A save names every clip that the world has today, so those that were added later are needed from the start.
      const clips = world.snapshot
        .clips()
        .map((latest) => history.at(tick).ended.clip(latest.name) ?? latest)
        .filter((clip) => known.get(clip.name) !== clip);
      for (const clip of clips) known.set(clip.name, clip);
      const needsSave =
        tick === first ? before !== this.#origin : before !== ended && world.save(before) !== world.save(ended);
      if (tick > first && !needsSave && clips.length === 0) stretches.at(-1)!.last = tick;
      else stretches.push({ first: tick, last: tick, clips, save: needsSave ? world.save(before) : undefined });
    }
    return stretches;
  }

  /** Whether a world with only the standard rules ends each stretch just as the inspected one did. */
  #replays(options: WorldOptions, stretches: readonly Stretch[]): boolean {
    const { history } = this;
    const twin = createWorld(options);
    try {
      return stretches.every(({ first, last, clips, save }) => {
        for (const clip of clips) twin.registerClip(clip);
        if (save) twin.restore(save);
        for (let tick = first; tick <= last; tick++) {
          twin.dispatch(commandsAt(history, tick));
          twin.step();
        }
        const { ended } = history.at(last);
        const hash = twin.snapshot.hash();
        // Rules that left no mark on the state may still have emitted events, and this finds them out.
        twin.restore(this.world.save(ended));
        return hash === ended.hash();
      });
    } catch {
      // The save names a rule, a stage or a behaviour that the twin lacks.
      return false;
    } finally {
      twin.dispose();
    }
  }
}
