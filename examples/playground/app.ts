import { merge, Subject, Subscription } from 'rxjs';
import { mountInspector, type Inspector } from 'rx-combat/debug';
import { examples, type Example } from './catalog';
import type { ClipEditor } from './editor/model';
import { editorFor } from './editor/venue';
import { HISTORY_TICKS, Session } from './play/session';
import { testFor } from './play/test-options';
import { Stage } from './stage/stage';
import { Surface } from './ui/surface';
import { reasonOf } from './ui/text';

interface Notice {
  readonly isError: boolean;
  readonly title: string;
  readonly text: string;
}

export type Tab = 'inspector' | 'editor' | 'rules';

/** A slow frame runs no more ticks than this, or it would make the next one slower still. */
const MOST_TICKS_A_FRAME = 4;

function write(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** What is on show, and the frame that moves it on. The files in ui/ draw it. */
export class App {
  /** The page needs rendering. What changes on every frame is written straight into its element instead. */
  readonly change$ = new Subject<void>();
  readonly surface = new Surface('The fight', () => this.stage.draw(this.inspector.entity));
  readonly inspectorHost = Object.assign(document.createElement('div'), { className: 'inspector' });
  readonly tickLabel = Object.assign(document.createElement('output'), { ariaLabel: 'Current tick', ariaLive: 'off' });
  readonly landingLabel = Object.assign(document.createElement('output'), { ariaLabel: 'Last hit', ariaLive: 'off' });
  examples = examples;
  example!: Example;
  session!: Session;
  editor!: ClipEditor;
  inspector!: Inspector;
  stage!: Stage;
  tab: Tab = 'inspector';
  /** Whether the tabs' panel is folded away, to leave the stage more room. */
  isFolded = false;
  speed = 1;
  notice: Notice | undefined;
  /** Edits outlast a visit to another scene. */
  readonly #editors = new WeakMap<Example, ClipEditor>();
  #shown = new Subscription();
  /** The part of a tick that has yet to run. */
  #owed = 0;

  constructor(first: Example) {
    this.show(first);
    this.surface.canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      this.inspector.entity = this.stage.pick([offsetX, offsetY]);
    });
  }

  get hasUnexportedEdits(): boolean {
    return this.examples.map((example) => this.#editors.get(example)).some((editor) => editor?.clips !== editor?.kept);
  }

  #editorOf(example: Example): ClipEditor {
    if (!this.#editors.has(example)) this.#editors.set(example, editorFor(example.scene));
    return this.#editors.get(example)!;
  }

  /** Starts a scene, or a replay of it. @throws If it cannot start, and then the one before goes on. */
  show(example: Example, replay?: string): void {
    const editor = this.#editorOf(example);
    const session = new Session(example.scene, example.id);
    const stage = new Stage(example.scene, session.world, this.surface, () => inspector.snapshot);
    const hadOverlay = this.stage?.overlay.visible ?? false;
    this.#shown.unsubscribe();
    const inspector = mountInspector(session.world, this.inspectorHost, {
      historyTicks: HISTORY_TICKS,
      step: () => this.#step(),
      test: testFor(example),
    });
    stage.overlay.visible = hadOverlay;
    if (replay === undefined) session.useClips(editor.clips);
    else session.playReplay(replay, editor.clips);
    Object.assign(this, { example, editor, session, stage, inspector });
    if (!this.examples.includes(example))
      this.examples = [...this.examples.filter(({ id }) => id !== example.id), example];

    this.#shown = new Subscription(() => {
      stage.overlay.dispose();
      inspector.dispose();
      session.world.dispose();
    });
    this.#shown.add(editor.change$.subscribe(() => session.useClips(editor.clips)));
    const changes = merge(editor.change$, session.change$, inspector.state$, stage.overlay.visible$);
    this.#shown.add(changes.subscribe(() => this.change$.next()));
  }

  set(changes: Partial<Pick<App, 'tab' | 'isFolded' | 'speed' | 'notice'>>): void {
    Object.assign(this, changes);
    this.change$.next();
  }

  /** Does something that may fail, and says why if it does. */
  attempt(failure: string, action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      this.set({ notice: { isError: true, title: failure, text: reasonOf(error) } });
      return false;
    }
  }

  /** Whether the inspector is looking at an earlier tick than the world's. */
  get isLookingBack(): boolean {
    return this.inspector.snapshot.tick < this.session.world.tick;
  }

  togglePause(): void {
    if (!this.inspector.paused) return this.inspector.pause();
    if (this.session.isOver) this.session.restart();
    this.inspector.resume();
  }

  restart(): void {
    this.session.restart();
    this.change$.next();
  }

  playFromHere(): void {
    this.session.rewind(this.inspector.snapshot);
    this.inspector.resume();
  }

  frame(elapsedSeconds: number): void {
    const { inspector, session, editor } = this;
    this.#owed += inspector.paused ? 0 : elapsedSeconds * this.speed * editor.venue.tickRate;
    // Rounding, rather than flooring, keeps a 60 Hz display at one tick a frame despite its jitter.
    const due = Math.round(this.#owed);
    this.#owed -= due;
    for (let i = 0; i < Math.min(due, MOST_TICKS_A_FRAME * Math.max(1, this.speed)) && !inspector.paused; i++)
      this.#step();
    this.stage.draw(this.inspector.entity);
    const landing = session.landings.get(editor.clip?.name ?? '');
    write(this.tickLabel, String(inspector.snapshot.tick));
    write(this.landingLabel, landing ? `In the fight: tick ${landing.tick} (clip tick ${landing.clipTick})` : '');
  }

  #step(): void {
    if (!this.attempt('The scene has stopped', () => this.session.step()) || this.session.isOver)
      this.inspector.pause();
  }
}
