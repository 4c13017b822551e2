/**
 * Sorts what an entity did into attacks: a cycle of a clip that has hitboxes, a swing that a command opened, a
 * projectile, or a hitscan.
 */
import { cycleOf, plays } from '../../world/features/clips';
import { attackers, hitboxesOf, hitRecords, type Hitbox } from '../../world/features/hitboxes';
import type { State } from '../../world/kernel';
import { ticksFor, type Clip } from '../../world/model';
import { stateOf, type Frame, type Memory, type Test } from './memory';

/** One hitbox on one tick. */
export interface Try {
  readonly test: Test;
  readonly slot: number;
  readonly hitbox: Hitbox;
}

export interface Attack {
  /** The tick on which it began, or was first seen. */
  readonly since: number;
  /** Its clip's, or else its hitbox's. */
  readonly name: string;
  readonly play?: number;
  readonly tries: Try[];
  readonly shot?: Frame['shots'][number];
}

type Held = Omit<Try, 'test'>;

function bySource(state: State, owners: readonly number[]): Map<string, Held[]> {
  const all = new Map<string, Held[]>();
  for (const slot of owners) {
    for (const hitbox of hitboxesOf(state, slot)) {
      if (!all.get(hitbox.source)?.push({ slot, hitbox })) all.set(hitbox.source, [{ slot, hitbox }]);
    }
  }
  return all;
}

const sorted = new WeakMap<Test, Map<string, Held[]>>();

function triesOf(test: Test | undefined, source: string): Try[] {
  if (!test) return [];
  if (!sorted.has(test)) sorted.set(test, bySource(test.state, test.owners));
  return (sorted.get(test)!.get(source) ?? []).map((held) => ({ test, ...held }));
}

const hasHitboxes = (clip: Clip | undefined): boolean => !!clip?.hitboxes?.length;

class Attacks {
  readonly all: Attack[] = [];
  readonly touches: Try[] = [];
  readonly #byKey = new Map<string, Attack>();

  constructor(private readonly id: string) {}

  read({ snapshot, events, test, shots }: Frame): void {
    const { tick } = snapshot;
    for (const event of events) {
      if (event.kind !== 'animationEvent' || event.entity !== this.id || event.type !== 'start') continue;
      // Plays are numbered afresh in each life.
      this.#byKey.delete(`${event.play}.0`);
      if (hasHitboxes(snapshot.clip(event.clip))) this.#ofPlay(event.play, 0, event.clip, tick);
    }
    for (const one of triesOf(test, this.id)) {
      if (one.hitbox.touch) this.touches.push(one);
      else this.#of(one.test.state, one).tries.push(one);
    }
    const playing = snapshot.get(this.id)?.clip;
    const isKnown = this.all.some(({ play }) => play === playing?.play);
    if (playing && !isKnown && hasHitboxes(playing.definition)) this.#ofPlay(playing.play, 0, playing.name, tick);
    for (const shot of shots)
      if (shot.shot.source === this.id) this.all.push({ since: tick, name: 'the shot', tries: [], shot });
  }

  /** Takes in the hitboxes that have opened since the last test. */
  readWaiting(state: State, owners: readonly number[]): void {
    for (const held of bySource(state, owners).get(this.id) ?? []) {
      if (held.hitbox.testedFrom > state.head.tick) this.#of(state, held);
    }
  }

  #of(state: State, { slot, hitbox }: Held): Attack {
    const { tick } = state.head;
    const { swing, play, definition, testedFrom } = hitbox;
    const owner = state.at(slot).id;
    if (play !== 0 && owner === this.id)
      return this.#ofPlay(play, cycleOf(swing), plays.get(state, slot)?.clip.name ?? definition.name, tick);
    const key = JSON.stringify([owner, swing]);
    const known = this.#byKey.get(key);
    // A swing's name may be used again, but one that still remembers a target has not ended.
    const goesOn =
      testedFrom < tick ||
      known?.tries.at(-1)?.test.state === state ||
      hitRecords.get(state, slot).some((hit) => hit.swing === swing);
    return known && goesOn
      ? known
      : this.#begin(key, { since: Math.min(tick, testedFrom), name: definition.name, tries: [] });
  }

  #ofPlay(play: number, cycle: number, name: string, since: number): Attack {
    const key = `${play}.${cycle}`;
    return this.#byKey.get(key) ?? this.#begin(key, { since, name, play, tries: [] });
  }

  #begin(key: string, attack: Attack): Attack {
    this.#byKey.set(key, attack);
    this.all.push(attack);
    return attack;
  }
}

/**
 * An entity's latest attack, with any others that began on the same tick, such as the arrows of a volley. A touch
 * counts only for one who has made no other attack, and then over its last interval.
 */
export function latestAttacks(memory: Memory, frames: readonly Frame[], id: string): Attack[] {
  const attacks = new Attacks(id);
  for (const frame of frames) attacks.read(frame);
  const state = stateOf(frames.at(-1)!.snapshot);
  attacks.readWaiting(state, attackers.of(memory.cacheOf(state)).slots);
  const latest = attacks.all.reduce((most, { since }) => Math.max(most, since), -1);
  const touch = attacks.touches.at(-1);
  if (latest >= 0 || !touch) return attacks.all.filter(({ since }) => since === latest);
  const interval = ticksFor(touch.hitbox.definition.rehitEvery!, state.constants.tickRate);
  const since = touch.test.state.head.tick - Math.max(1, interval) + 1;
  return [{ since, name: 'touch', tries: attacks.touches.filter(({ test }) => test.state.head.tick >= since) }];
}
