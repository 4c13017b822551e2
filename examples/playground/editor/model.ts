import { Subject } from 'rxjs';
import { createWorld, type Clip } from 'rx-combat';
import { clamp } from '../play/vectors';
import { reasonOf } from '../ui/text';
import { History } from './history';
import { itemsOf, lengthOf, type Item, type Place } from './items';
import { hitTicks, type Venue } from './rehearsal';

/** The editor plays a whole clip after every change, so this bounds its work. */
export const MOST_TICKS = 3600;

interface Step {
  readonly clips: readonly Clip[];
  /** The clip that this step changed, which undo and redo bring into view. */
  readonly changed?: string;
}

/** Throws unless the editor, and a world of this kind, can take these clips. */
export function checkClips(
  clips: readonly Clip[],
  { dimensions, tickRate }: Pick<Venue, 'dimensions' | 'tickRate'>,
): void {
  const world = createWorld({ dimensions });
  for (const clip of clips) {
    world.registerClip(clip);
    if (lengthOf(clip, tickRate) > MOST_TICKS) {
      const most = `${MOST_TICKS / tickRate} seconds`;
      throw new RangeError(
        `The clip “${clip.name}” lasts ${clip.duration} seconds, but the editor takes ${most} at most.`,
      );
    }
  }
}

/** One scene's clips as they are being edited. It knows nothing of the page. */
export class ClipEditor {
  /** Anything here has changed. */
  readonly change$ = new Subject<void>();
  selection: Place | undefined;
  playhead = 0;
  /** Why the last edit was refused. */
  problem: string | undefined;
  /** The clips as they were last exported, or as they came. */
  kept: readonly Clip[];
  readonly #history: History<Step>;
  #name: string | undefined;
  #hits: { readonly clip: Clip; readonly ticks: number[] } | undefined;

  constructor(
    clips: readonly Clip[],
    public venue: Venue,
  ) {
    this.kept = clips;
    this.#history = new History<Step>({ clips });
    this.open((clips.find((clip) => clip.hitboxes?.length) ?? clips[0])?.name);
  }

  get clips(): readonly Clip[] {
    return this.#history.present.clips;
  }

  /** The one in view. */
  get clip(): Clip | undefined {
    return this.clips.find(({ name }) => name === this.#name) ?? this.clips[0];
  }

  get length(): number {
    return this.clip ? lengthOf(this.clip, this.venue.tickRate) : 1;
  }

  get item(): Item | undefined {
    const { clip, selection } = this;
    return clip && selection && itemsOf(clip, selection.track, this.venue.tickRate)[selection.index];
  }

  /** The ticks on which the clip in view hits. */
  get hits(): readonly number[] {
    const { clip } = this;
    if (!clip) return [];
    if (this.#hits?.clip !== clip) this.#hits = { clip, ticks: hitTicks(clip, this.venue) };
    return this.#hits.ticks;
  }

  get canUndo(): boolean {
    return this.#history.canUndo;
  }

  get canRedo(): boolean {
    return this.#history.canRedo;
  }

  open(name: string | undefined): void {
    this.#name = name;
    this.playhead = 0;
    this.select(this.clip?.hitboxes?.length ? { track: 'hitboxes', index: 0 } : undefined);
  }

  /** Selects an item, and moves the playhead into it so that the preview shows it. */
  select(place: Place | undefined): void {
    this.selection = place;
    this.problem = undefined;
    const { item } = this;
    this.seek(item ? clamp(this.playhead, item.from, Math.max(item.from, item.to - 1)) : this.playhead);
  }

  seek(tick: number): void {
    this.playhead = clamp(tick, 0, this.length - 1);
    this.change$.next();
  }

  /** Replaces the clip in view. If `edit` throws or its result is bad, nothing changes but `problem`. */
  edit(edit: (clip: Clip) => Clip, gesture?: object): void {
    try {
      const next = this.clip && edit(this.clip);
      if (next && next !== this.clip) this.put([next], gesture);
      else this.select(this.selection);
    } catch (error) {
      this.problem = reasonOf(error);
      this.change$.next();
    }
  }

  /** Adds clips, or replaces those of the same names, as one step. @throws If any is bad. */
  put(clips: readonly Clip[], gesture?: object): void {
    checkClips(clips, this.venue);
    const byName = new Map([...this.clips, ...clips].map((clip) => [clip.name, clip]));
    this.#history.push({ clips: [...byName.values()], changed: clips[0]?.name }, gesture);
    this.#show(clips[0]?.name);
  }

  undo(): void {
    const { changed } = this.#history.present;
    this.#history.undo();
    this.#show(changed);
  }

  redo(): void {
    this.#history.redo();
    this.#show(this.#history.present.changed);
  }

  #show(name = this.#name): void {
    if (name === this.#name) this.select(this.item && this.selection);
    else this.open(name);
  }
}
