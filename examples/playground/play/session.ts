import { Subject } from 'rxjs';
import { cmd, createWorld, type Clip, type Json, type Snapshot, type World } from 'rx-combat';
import { replay, type Replay } from 'rx-combat/netcode';
import type { Keys, Scene } from '../../scene';
import { clipsOf } from '../editor/venue';
import { endingFor } from './ending';
import { Keyboard } from './keyboard';
import { playerOf } from './player';
import { Recorder } from './recorder';

/** How far the inspector can scrub back. */
export const HISTORY_TICKS = 600;

/** A finished script runs on for this long, so that its last blow can be seen. */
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
  /** The entity that the keys move. */
  readonly player: string | undefined;
  /** The world before its first tick. */
  readonly start: Snapshot;
  /** Changes the keys on their way to the scene. */
  turnKeys = (keys: Keys): Keys => keys;
  /** The driver or the ending has changed. */
  readonly change$ = new Subject<void>();
  #driver: Driver = 'script';
  #replay: Replay | undefined;
  /** The clips that the editor has. A replay plays with its own instead. */
  #clips: readonly Clip[];
  readonly #recorder: Recorder;
  /** Those whom the player must beat. A practice yard has none, nor has a scene that tells its own status. */
  readonly #enemies: readonly string[];
  #ending: string | undefined;

  /** @param recipe - What a replay must carry to make the scene again, if it is no example. */
  constructor(
    readonly scene: Scene,
    id: string,
    recipe?: Json,
  ) {
    // Edits come later, by `registerClip`, so that a replay or a copied test carries them.
    this.world = createWorld(scene.options);
    this.#clips = clipsOf(scene);
    this.start = this.world.snapshot;
    this.player = playerOf(scene, this.start);
    this.#enemies = this.player && !recipe && !scene.status ? this.start.ids({ enemyOf: this.player }) : [];
    this.#recorder = new Recorder(this.world, { scene: id, recipe });
    this.world.hit$.subscribe(({ tick, source, snapshot }) => {
      const clip = snapshot.get(source)?.clip;
      if (!clip || clip.definition !== snapshot.clip(clip.name)) return;
      this.landings.set(clip.name, { tick, clipTick: Math.round(clip.time * snapshot.tickRate) });
    });
  }

  get driver(): Driver {
    return this.#driver;
  }

  /** Whether a replay or a script has played to its end. Neither starts again by itself, which would erase its history. */
  get isOver(): boolean {
    if (this.#replay) return this.#replay.tick >= this.#replay.lastTick;
    return this.#driver === 'script' && this.world.tick >= this.scene.ticks + ENCORE_TICKS;
  }

  /** How it has ended, as a sentence, if it has. */
  get ending(): string | undefined {
    return this.#ending;
  }

  /** Runs one tick. */
  step(): void {
    const { world, scene } = this;
    if (this.isOver) return;
    if (this.#replay) {
      this.#replay.step();
      return this.#judge();
    }
    if (this.#recorder.turn()) this.#register(this.#clips);
    if (this.#driver === 'keyboard')
      world.dispatch(scene.keyboard!.play(world.snapshot, this.turnKeys(this.keyboard.take())));
    else if (world.tick < scene.ticks) world.dispatch(scene.script(world.snapshot));
    world.step();
    this.#judge();
  }

  /** Takes over, and has the player play a clip on the next tick. */
  playClip(name: string): void {
    if (!this.player) return;
    this.hand('keyboard');
    this.world.dispatch(cmd.play(this.player, name));
  }

  restart(): void {
    this.keyboard.clear();
    if (this.#replay) this.#replay.seek(this.#replay.firstTick);
    else this.world.restore(this.start);
    this.#judge();
  }

  /** Goes on from an earlier tick. */
  rewind(snapshot: Snapshot): void {
    if (this.#replay) this.#replay.seek(snapshot.tick);
    else this.world.restore(snapshot);
    this.#judge();
  }

  /** The keyboard takes over where the fight is. The script knows only its own way, so it starts afresh. */
  hand(driver: 'script' | 'keyboard'): void {
    if (driver === this.#driver) return;
    const wasReplay = this.#driver === 'replay';
    this.#replay = undefined;
    this.#driver = driver;
    if (driver === 'script') this.restart();
    if (wasReplay) this.#register(this.#clips);
    this.#judge();
    this.change$.next();
  }

  /** `clips` are held back until the replay is left. */
  playReplay(text: string, clips: readonly Clip[]): void {
    this.#clips = clips;
    this.#replay = replay(this.world, text);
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
    if (changed.length > 0 && this.#replay) this.hand('script');
    else this.#register(changed);
  }

  #judge(): void {
    const { player, world } = this;
    const played = player && this.#driver === 'keyboard' ? endingFor(world.snapshot, player, this.#enemies) : undefined;
    const ending = this.isOver ? `The ${this.#driver} is over.` : played;
    if (ending === this.#ending) return;
    this.#ending = ending;
    this.change$.next();
  }

  #register(clips: readonly Clip[]): void {
    for (const clip of clips) {
      this.world.registerClip(clip);
      this.landings.delete(clip.name);
    }
  }
}
