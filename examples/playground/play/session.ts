import { Subject } from 'rxjs';
import { createWorld, type Clip, type Snapshot, type World } from 'rx-combat';
import { replay, type Replay } from 'rx-combat/netcode';
import type { Scene } from '../../scene';
import { Keyboard } from './keyboard';
import { Recorder } from './recorder';

/** How far the inspector can scrub back. */
export const HISTORY_TICKS = 600;

/** A finished script stays in view for this long before it starts again. */
const ENCORE_TICKS = 60;

/** Who gives the orders. */
export type Driver = 'script' | 'keyboard' | 'replay';

/** Where a clip last hit in the running scene. */
interface Landing {
  readonly tick: number;
  readonly clipTick: number;
}

/** One scene's world, and whatever drives it. It knows nothing of the page. */
export class Session {
  readonly world: World;
  readonly keyboard = new Keyboard();
  /** By the name of the clip, as it now is. */
  readonly landings = new Map<string, Landing>();
  /** The driver has changed. */
  readonly change$ = new Subject<void>();
  #driver: Driver = 'script';
  #player: Replay | undefined;
  /** The clips that the editor has. A replay plays with its own instead. */
  #clips: readonly Clip[];
  readonly #recorder: Recorder;
  readonly #start: Snapshot;

  constructor(
    readonly scene: Scene,
    id: string,
  ) {
    // Edits come later, by `registerClip`, so that a replay or a copied test carries them.
    this.world = createWorld(scene.options);
    this.#clips = scene.options.clips ?? [];
    this.#start = this.world.snapshot;
    this.#recorder = new Recorder(this.world, id);
    this.world.hit$.subscribe(({ tick, source, snapshot }) => {
      const clip = snapshot.get(source)?.clip;
      if (!clip || clip.definition !== snapshot.clip(clip.name)) return;
      this.landings.set(clip.name, { tick, clipTick: Math.round(clip.time * snapshot.tickRate) });
    });
  }

  get driver(): Driver {
    return this.#driver;
  }

  /** Whether a replay has played to its end. */
  get isOver(): boolean {
    return !!this.#player && this.#player.tick >= this.#player.lastTick;
  }

  /** Runs one tick. */
  step(): void {
    const { world, scene } = this;
    if (this.#player) return void this.#player.step();
    if (this.#driver === 'script' && world.tick >= scene.ticks + ENCORE_TICKS) this.restart();
    if (this.#recorder.turn()) this.#register(this.#clips);
    if (this.#driver === 'keyboard') world.dispatch(scene.keyboard!.play(world.snapshot, this.keyboard.take()));
    else if (world.tick < scene.ticks) world.dispatch(scene.script(world.snapshot));
    world.step();
  }

  restart(): void {
    this.keyboard.clear();
    if (this.#player) this.#player.seek(this.#player.firstTick);
    else this.world.restore(this.#start);
  }

  /** Goes on from an earlier tick. */
  rewind(snapshot: Snapshot): void {
    if (this.#player) this.#player.seek(snapshot.tick);
    else this.world.restore(snapshot);
  }

  /** The keyboard takes over where the fight is. The script knows only its own way, so it starts afresh. */
  hand(driver: 'script' | 'keyboard'): void {
    if (driver === this.#driver) return;
    const wasReplay = this.#driver === 'replay';
    this.#player = undefined;
    this.#driver = driver;
    if (driver === 'script') this.restart();
    if (wasReplay) this.#register(this.#clips);
    this.change$.next();
  }

  /** `clips` are held back until the replay is left. */
  playReplay(text: string, clips: readonly Clip[]): void {
    this.#clips = clips;
    this.#player = replay(this.world, text);
    this.#driver = 'replay';
    this.change$.next();
  }

  saveReplay(): string {
    return this.#recorder.save();
  }

  /** Hot-reloads the clips that have changed. That ends a replay, which would no longer be what was recorded. */
  useClips(clips: readonly Clip[]): void {
    const changed = clips.filter((clip) => !this.#clips.includes(clip));
    this.#clips = clips;
    if (changed.length > 0 && this.#player) this.hand('script');
    else this.#register(changed);
  }

  #register(clips: readonly Clip[]): void {
    for (const clip of clips) {
      this.world.registerClip(clip);
      this.landings.delete(clip.name);
    }
  }
}
