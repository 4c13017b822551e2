import { merge, Subject, Subscription } from 'rxjs';
import { mountInspector, type Axes, type Inspector } from 'rx-combat/debug';
import { examples, type Example } from './catalog';
import type { ClipEditor } from './editor/model';
import { editorFor } from './editor/venue';
import { HISTORY_TICKS, Session } from './play/session';
import { testFor } from './play/test-options';
import { turnedKeys } from './play/turned-keys';
import { recipeOf } from './sandbox/recipe';
import { axesFor } from './stage/camera';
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
  readonly statusLabel = Object.assign(document.createElement('output'), {
    className: 'status',
    ariaLabel: 'Status',
    ariaLive: 'off',
  });
  examples = examples;
  example!: Example;
  session!: Session;
  inspector!: Inspector;
  stage!: Stage;
  tab: Tab = 'inspector';
  /** Whether the tabs' panel is folded away, to leave the stage more room. */
  isFolded = false;
  speed = 1;
  notice: Notice | undefined;
  /** By the id of the scene, so that edits outlast a visit to another, and opening the same file again. */
  readonly #editors = new Map<string, ClipEditor>();
  /** While a replay plays, an editor of the clips that it plays with. */
  #replayEditor: ClipEditor | undefined;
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
    return [...this.#editors.values()].some(({ clips, kept }) => clips !== kept);
  }

  /** The editor of the clips that are playing. */
  get editor(): ClipEditor {
    return (this.session.driver === 'replay' && this.#replayEditor) || this.#editors.get(this.example.id)!;
  }

  /** The scene's own editor, if it has been shown. */
  editorOf(id: string): ClipEditor | undefined {
    return this.#editors.get(id);
  }

  /** Starts a scene, or a replay of it. @throws If it cannot start, and then the one before goes on. */
  show(example: Example, replay?: string): void {
    const fresh = editorFor(example.scene);
    const editor = this.#editors.get(example.id) ?? fresh;
    const session = new Session(example.scene, example.id, example.dropped ? recipeOf(example.scene) : undefined);
    const stage = new Stage(session, this.surface, () => inspector.snapshot);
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
    editor.venue = fresh.venue;
    this.#editors.set(example.id, editor);
    this.#replayEditor = undefined;
    Object.assign(this, { example, session, stage, inspector });
    if (!this.examples.includes(example))
      this.examples = [...this.examples.filter(({ id }) => id !== example.id), example];

    this.#shown = new Subscription(() => {
      stage.overlay.dispose();
      inspector.dispose();
      session.world.dispose();
    });
    let used = editor.clips;
    const reload = (): void => {
      if (used === editor.clips) return;
      const wasOver = session.isOver;
      session.useClips((used = editor.clips));
      // Or the edit would never be seen in the fight.
      if (wasOver) this.startAgain();
    };
    this.#shown.add(editor.change$.subscribe(reload));
    this.#followReplay();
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

  startAgain(): void {
    this.session.restart();
    this.inspector.resume();
  }

  /** Has the player play the clip that is in the editor. */
  playClip(): void {
    const { clip } = this.editor;
    if (!clip || !this.session.player) return;
    this.session.playClip(clip.name);
    this.inspector.resume();
  }

  lookAlong(axes: Axes): void {
    const { session, stage } = this;
    const { scene, start } = session;
    stage.camera.axes = axes;
    const isTurned = !!scene.keyboard && String(axes) !== String(axesFor(start)[0]);
    session.turnKeys = isTurned ? turnedKeys(scene, start, stage.camera.view(start, this.surface)) : (keys) => keys;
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
    this.#followReplay();
    this.stage.draw(this.inspector.entity);
    write(this.statusLabel, session.scene.status?.(inspector.snapshot) ?? '');
    const landing = session.landings.get(editor.clip?.name ?? '');
    write(this.tickLabel, String(inspector.snapshot.tick));
    write(this.landingLabel, landing ? `In the fight: tick ${landing.tick} (clip tick ${landing.clipTick})` : '');
  }

  /** An edit of a replay's clips goes into the scene's own editor, as one step to undo, and so ends the replay. */
  #followReplay(): void {
    if (this.session.driver !== 'replay') return;
    const [playing, before] = [this.session.world.snapshot.clips(), this.#replayEditor];
    if (before?.clips.length === playing.length && playing.every((clip) => before.clips.includes(clip))) return;
    const [editor, own] = [editorFor(this.example.scene, playing), this.#editors.get(this.example.id)!];
    if (before) editor.open(before.clip?.name);
    editor.change$.subscribe(() => {
      if (editor.clips !== editor.kept && editor.canUndo) {
        own.put(editor.clips, editor);
        own.open(editor.clip?.name);
        own.select(editor.selection);
      }
      this.change$.next();
    });
    this.#replayEditor = editor;
    this.change$.next();
  }

  #step(): void {
    if (!this.attempt('The scene has stopped', () => this.session.step()) || this.session.isOver)
      this.inspector.pause();
  }
}
