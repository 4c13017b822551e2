import type { Json, World } from 'rx-combat';
import { record, type Recording } from 'rx-combat/netcode';

/** Five minutes at 60 ticks a second. */
const REEL_TICKS = 18_000;

/** Records the last one or two reels of a fight, so that memory stays flat however long it goes on. */
export class Recorder {
  #reels: { readonly first: number; readonly recording: Recording }[] = [];

  constructor(
    private readonly world: World,
    private readonly meta: Json,
  ) {
    this.turn();
  }

  /** To be called between ticks. True if it has begun a reel, which knows of no clip registered before it. */
  turn(): boolean {
    const { world, meta } = this;
    const newest = this.#reels.at(-1);
    if (newest && world.tick >= newest.first && world.tick < newest.first + REEL_TICKS) return false;
    const kept = this.#reels.filter(({ first }) => first < world.tick).slice(-1);
    for (const reel of this.#reels) if (!kept.includes(reel)) reel.recording.stop();
    this.#reels = [...kept, { first: world.tick, recording: record(world, { meta }) }];
    return true;
  }

  save(): string {
    return this.#reels[0]!.recording.save();
  }
}
