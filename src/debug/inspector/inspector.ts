import { defer, distinctUntilChanged, map, startWith, type Observable } from 'rxjs';
import {
  callable,
  finite,
  flag,
  having,
  integerFrom,
  name,
  numberThat,
  object,
  optional,
  parseArgument,
} from '../../check';
import { internals, type World } from '../../create-world';
import type { Dimensions } from '../../geometry/vector';
import type { Snapshot } from '../../world';
import { inspectedMisses } from '../overlay/near-miss';
import { aWorld } from '../parsers';
import { changeDetector, everyFrame, windowOf } from '../screen';
import { SpecWriter, testOptions, type Spec, type TestOptions } from '../spec/writer';
import type { NearMiss } from '../why/answers';
import { Memory } from '../why/memory';
import { Details } from './details';
import { Diagram } from './diagram';
import { Dom } from './dom';
import { History, type TickRange } from './history';
import { handleKey } from './keys';
import { Questions } from './questions';
import { record } from './record';
import { Session } from './session';
import { styles } from './styles';
import { Toolbar } from './toolbar';

export interface InspectorOptions {
  /** How many ticks it remembers. Default: 600. */
  readonly historyTicks?: number;
  /** How many events it remembers, not counting stay events. Past that the oldest ticks go sooner. Default: 50,000. */
  readonly maxEvents?: number;
  /** The id to filter by at first. Default: none. */
  readonly entity?: string;
  /** Default: false. */
  readonly paused?: boolean;
  /** Runs one tick, for a step past the end of the history. Pass the game's own, to read input first. Default: `world.step()`. */
  readonly step?: () => void;
  /** How "Copy as test" gets a world that has the game's rules. */
  readonly test?: TestOptions;
}

/** What a game needs to know to follow an inspector. */
export interface InspectorState<D extends Dimensions = Dimensions, Data = unknown> {
  /** The inspector does not run the world, so it is for the game's loop to stop stepping while this is true. */
  readonly paused: boolean;
  /** The one to draw: the latest, or while paused that of the tick in view. */
  readonly snapshot: Snapshot<D, Data>;
  /** The id that the diagram is filtered by. */
  readonly entity: string | undefined;
}

/** A live marble diagram of a world. Scrubbing only looks at old snapshots: it never restores the world. */
export interface Inspector<D extends Dimensions = Dimensions, Data = unknown> extends InspectorState<D, Data> {
  entity: string | undefined;
  /** With `entity`, the second of the two that it answers why not about. An overlay draws their near misses. */
  other?: string | undefined;
  /** The state now, and then after each pause, resume, step, scrub and change of filter. Not on live ticks. */
  readonly state$: Observable<InspectorState<D, Data>>;
  /** The ticks that it can show. */
  readonly range: TickRange;
  /** Called from a subscriber, it stops at the tick in progress, as a breakpoint would. */
  pause(): void;
  /** Follows the world again, from its latest tick. */
  resume(): void;
  /** Pauses, and moves by whole ticks, back if negative. Past the end of the history it runs the world. Default: 1. */
  step(ticks?: number): void;
  /** Pauses at the nearest tick of the history. */
  scrubTo(tick: number): void;
  /**
   * The source of an `expectMarbles` spec for some ticks of the history, under the current filter.
   *
   * @param range - Default: the ticks on show.
   * @throws If the history has none of those ticks.
   */
  toTest(range?: TickRange): string;
  /** Draws any change now, rather than on the next animation frame. */
  draw(): void;
  /** Stops recording, and removes it from the page. */
  dispose(): void;
}

/** Writes the test, shows it, and puts it on the clipboard if the page may. */
async function copyTest(session: Session, write: () => Spec, element: Element): Promise<void> {
  session.pause();
  let test: Spec | undefined;
  try {
    session.change({ test: (test = write()) });
    await windowOf(element).navigator.clipboard.writeText(test.text);
    if (session.test === test) session.change({ test: { ...test, note: `Copied. ${test.note}` } });
  } catch (error) {
    const refused = test && {
      ...test,
      note: `The clipboard is closed to this page, so copy it from here. ${test.note}`,
    };
    session.change({ test: refused ?? { text: '', note: (error as Error).message } });
  }
}

/**
 * Fills an element with a scrolling marble diagram of a world: a lane for each stream, the fields and causes of any
 * marble, and controls to pause, step, scrub back and copy what is on show as a test. Give the element a height.
 *
 * @example
 * const inspector = mountInspector(world, element);
 * function frame(seconds: number) {
 *   if (!inspector.paused) world.advance(seconds);
 *   render(inspector.snapshot);
 * }
 */
export function mountInspector<D extends Dimensions, Data>(
  world: World<D, Data>,
  element: HTMLElement,
  options: InspectorOptions = {},
): Inspector<D, Data> {
  const observed = parseArgument('mountInspector', 'world', aWorld, world);
  parseArgument('mountInspector', 'element', having(['appendChild'], 'an element of the page'), element);
  const parser = object<InspectorOptions>({
    historyTicks: optional(integerFrom(1)),
    maxEvents: optional(integerFrom(1)),
    entity: optional(name),
    paused: optional(flag),
    step: optional(callable()),
    test: optional(testOptions),
  });
  const checked = parseArgument('mountInspector', 'options', parser, options);
  const { historyTicks = 600, maxEvents = 50_000, step = () => world.step() } = checked;

  const history = new History(observed.snapshot, historyTicks, maxEvents);
  const session = new Session(history, { now: () => world.tick, step: () => recording.closed || step() });
  const writer = new SpecWriter(observed, history, checked.test);
  session.filter(checked.entity);
  if (checked.paused) session.pause();

  const dom = new Dom(element.ownerDocument);
  const diagram = new Diagram(dom, session);
  const memory = internals.has(observed) ? new Memory(observed, historyTicks) : undefined;
  const questions = new Questions(memory, session);
  const nearest = (): readonly NearMiss[] => questions.asked.nearMisses;
  inspectedMisses.set(world, nearest);
  const details = new Details(dom, session, questions, diagram.element);
  const write = (range?: TickRange): Spec => {
    diagram.layOut();
    return writer.write(range ?? session.visible, session.entity);
  };
  const toolbar = new Toolbar(dom, session, () => void copyTest(session, write, element));
  const body = dom.element('div', { class: 'body' }, diagram.element, details.element);
  const root = dom.element(
    'div',
    { class: 'root', role: 'group', 'aria-label': 'Combat inspector' },
    toolbar.element,
    body,
  );
  root.addEventListener('keydown', (event) => handleKey(event, session, () => details.close()));

  const host = dom.element('div', { class: 'rx-combat-inspector' });
  const shadow = host.attachShadow({ mode: 'open' });
  // Unlike a <style>, a constructed sheet is allowed by any content security policy.
  const sheet = new (windowOf(element).CSSStyleSheet)();
  sheet.replaceSync(styles());
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(root);
  element.append(host);

  const hasChanged = changeDetector();
  function draw(): void {
    // The diagram measures the page, so it goes before anything that would make the page lay itself out again.
    diagram.draw();
    if (!hasChanged(session.version, history.version)) return;
    toolbar.update();
    details.update();
  }
  draw();
  const recording = record(observed, history);
  const stop = everyFrame(element, draw);

  const state = (): InspectorState<D, Data> => ({
    paused: session.paused,
    snapshot: inspector.snapshot,
    entity: session.entity,
  });
  const inspector: Inspector<D, Data> = {
    get paused() {
      return session.paused;
    },
    get snapshot() {
      return session.snapshot as unknown as Snapshot<D, Data>;
    },
    get entity() {
      return session.entity;
    },
    set entity(id) {
      if (id !== session.entity) session.filter(parseArgument('inspector', 'entity', optional(name), id));
    },
    get other() {
      return session.other;
    },
    set other(id) {
      if (id !== session.other) session.askAbout(parseArgument('inspector', 'other', optional(name), id));
    },
    get range() {
      return { first: history.first, last: history.last };
    },
    state$: defer(() =>
      session.changed$.pipe(
        startWith(undefined),
        map(state),
        distinctUntilChanged(
          (a, b) => a.paused === b.paused && a.entity === b.entity && (!a.paused || a.snapshot === b.snapshot),
        ),
      ),
    ),
    pause: () => session.pause(),
    resume: () => session.resume(),
    step: (ticks = 1) =>
      session.step(parseArgument('inspector.step', 'ticks', numberThat('a whole number', Number.isInteger), ticks)),
    scrubTo: (tick) => session.scrubTo(Math.round(parseArgument('inspector.scrubTo', 'tick', finite, tick))),
    toTest(range) {
      const ticks = optional(object<TickRange>({ first: integerFrom(0), last: integerFrom(0) }));
      return write(parseArgument('inspector.toTest', 'range', ticks, range)).text;
    },
    draw,
    dispose() {
      stop();
      recording.unsubscribe();
      memory?.dispose();
      if (inspectedMisses.get(world) === nearest) inspectedMisses.delete(world);
      session.changed$.complete();
      host.remove();
    },
  };
  return inspector;
}
