/** Why an attack did not hurt a target. It runs the simulation's own tests again, on the ticks as they were. */
import { capsule, ray, vec, type Vec } from '../../geometry';
import { colliderOf } from '../../geometry/shapes';
import type { Cause, EventOf } from '../../world';
import {
  candidateOn,
  hitboxesOf,
  HitboxSweep,
  isStopped,
  solidBetween,
  whyExempt,
} from '../../world/features/hitboxes';
import { CarriedShape, traceShot } from '../../world/features/hits';
import type { EntityRecord } from '../../world/kernel';
import { TIME_TOLERANCE } from '../../world/model';
import { named, written } from '../causes/describe';
import { roughly, type Missed } from './answers';
import { latestAttacks, type Attack, type Try } from './attacks';
import type { Frame, Heard, Memory } from './memory';
import { approachOf, type Approach } from './nearest';

type Hit = EventOf<'hit' | 'hitBlocked'>;

/** The checks of one try, in order. Of several tries, the one that got furthest gives the answer. */
const CHECKS = ['gone', 'dead', 'noHealth', 'ally', 'mask', 'noHurtbox', 'outOfReach', 'covered', 'spent'];

function isFurther(a: Missed, b: Missed): boolean {
  return (CHECKS.indexOf(a.reason) - CHECKS.indexOf(b.reason) || (b.gap ?? 0) - (a.gap ?? 0)) > 0;
}

/** The hit that an event follows from, if any. */
function hitBehind(event: { readonly cause?: Cause }): unknown {
  for (let { cause } = event; cause; cause = cause.event.cause) if (cause.event.kind === 'hit') return cause.event;
  return undefined;
}

class Inquiry {
  readonly #events: readonly Heard[];
  readonly #attacks: readonly Attack[];
  readonly #who: string;
  readonly #whom: string;

  constructor(
    private readonly memory: Memory,
    private readonly frames: readonly Frame[],
    private readonly attacker: string,
    private readonly target: string,
  ) {
    this.#attacks = latestAttacks(memory, frames, attacker);
    const since = this.#attacks[0]?.since ?? 0;
    this.#events = frames.flatMap(({ snapshot, events }) => (snapshot.tick >= since ? events : []));
    [this.#who, this.#whom] = [named(attacker), named(target)];
  }

  answer(): Missed | undefined {
    const { snapshot } = this.frames.at(-1)!;
    const outcomes = this.#hits().map((hit) => this.#outcomeOf(hit));
    if (outcomes.includes(undefined)) return undefined;
    const absent = [this.attacker, this.target].find((id) => !snapshot.has(id));
    if (absent !== undefined) return { reason: 'gone', text: `there is no entity called ${named(absent)}` };
    if (outcomes.length > 0) return outcomes.at(-1);
    if (this.#attacks.length === 0) {
      return { reason: 'noAttack', text: `${this.#who} has not attacked since tick ${this.frames[0]!.snapshot.tick}` };
    }
    const tries = this.#attacks.flatMap(({ tries, shot }) =>
      shot ? [this.#judgeShot(shot)] : tries.flatMap((one) => this.#judge(one) ?? []),
    );
    const furthest = tries.reduce<Missed | undefined>(
      (best, one) => (best && !isFurther(one, best) ? best : one),
      undefined,
    );
    return this.#interruption() ?? furthest ?? this.#unopened();
  }

  /** The hits of the latest attack. One that no hitbox made, as by a blast, counts if it came no earlier. */
  #hits(): Hit[] {
    const own = new Set(
      this.#attacks.flatMap(({ tries }) => tries.map(({ test, hitbox }) => `${test.state.head.tick} ${hitbox.id}`)),
    );
    const isOfAnother = ({ tick, hitbox, owner = this.attacker }: Hit): boolean =>
      hitbox !== null && !own.has(`${tick} ${hitbox}`) && this.#wasTested(tick, owner, hitbox);
    return this.#events.filter(
      (event): event is Hit =>
        (event.kind === 'hit' || event.kind === 'hitBlocked') &&
        event.source === this.attacker &&
        event.target === this.target &&
        !isOfAnother(event),
    );
  }

  #wasTested(tick: number, owner: string, id: string): boolean {
    const state = this.frames[tick - this.frames[0]!.snapshot.tick]?.test?.state;
    const slot = state?.slotOf(owner);
    return slot !== undefined && hitboxesOf(state!, slot).some((hitbox) => hitbox.id === id);
  }

  #outcomeOf(hit: Hit): Missed | undefined {
    const { tick, snapshot } = hit;
    const blow = `${this.#who} hit ${this.#whom} on tick ${tick}`;
    const blocked = (detail: string, what: string): Missed => ({
      reason: 'blocked',
      tick,
      detail,
      text: `${blow}, but ${what} was blocked (${named(detail)})`,
    });
    if (hit.kind === 'hitBlocked') return blocked(hit.reason, 'the hit');
    if (snapshot.get(this.target)?.health === undefined) return undefined;
    const damages = this.#events.filter((event): event is EventOf<'damage' | 'damageBlocked'> => {
      if ((event.kind !== 'damage' && event.kind !== 'damageBlocked') || event.target !== this.target) return false;
      // Damage that a rule has put off to a later tick has lost its causes.
      const cause = hitBehind(event);
      return cause ? cause === hit : event.source === this.attacker && event.tick > tick && !!event.attack;
    });
    if (damages.some(({ amount }) => amount > 0)) return undefined;
    const last = damages.at(-1);
    if (last?.kind === 'damageBlocked') return blocked(last.reason, 'its damage');
    const why =
      hit.attack.damage === 0
        ? "the attack's damage is 0"
        : !last
          ? 'no rule turned the hit into damage. A rule named "damage" replaces the standard one'
          : last.health.current === 0
            ? 'other blows had already taken all of its health'
            : `the stages took its damage from ${written(last.requested)} to 0`;
    return { reason: 'noDamage', tick, text: `${blow}, but ${why}` };
  }

  /** If the attack's clip was cut short with a hitbox open or still to come. */
  #interruption(): Missed | undefined {
    for (const { play, name } of this.#attacks) {
      const own = this.#events.filter(
        (event): event is EventOf<'animationEvent'> =>
          event.kind === 'animationEvent' && event.entity === this.attacker && event.play === play,
      );
      const end = own.find(({ type, reason }) => type === 'end' && reason !== 'finished');
      if (!end) continue;
      const before = this.frames[end.tick - 1 - this.frames[0]!.snapshot.tick]?.snapshot.get(this.attacker)?.clip;
      const windows = (before?.play === play ? before?.definition : end.snapshot.clip(end.clip))?.hitboxes ?? [];
      const time = before?.play === play ? before!.time : 0;
      if (windows.every(({ to }) => to <= time + TIME_TOLERANCE)) continue;
      const text = `${named(name)} of ${this.#who} was cut short on tick ${end.tick} (${end.reason}), before its hitboxes were over`;
      return { reason: 'interrupted', tick: end.tick, detail: end.reason, text };
    }
    return undefined;
  }

  /** For an attack none of whose hitboxes has been tested. */
  #unopened(): Missed {
    const { name, play, since } = this.#attacks[0]!;
    const attack = `${named(name)} of ${this.#who} began on tick ${since}`;
    const wasDue = this.#events.some(
      (event) =>
        event.kind === 'animationEvent' &&
        event.entity === this.attacker &&
        event.play === play &&
        event.type === 'hitboxDisable',
    );
    if (!wasDue) return { reason: 'notYet', text: `${attack}, and no hitbox of it has been tested yet` };
    return {
      reason: 'noAttack',
      text: `${attack}, but no rule opened its hitboxes. A rule named "hitboxes" replaces the standard one`,
    };
  }

  #exempt(
    reason: ReturnType<typeof whyExempt> | 'gone' | 'noHurtbox',
    tick: number,
    what: string,
    record?: EntityRecord,
  ): Missed {
    const whom = this.#whom;
    const texts = {
      gone: `${whom} did not exist on tick ${tick}`,
      dead: `${whom} was dead on tick ${tick}`,
      noHealth: `${whom} has no health. Give it some, or hittable: true`,
      ally:
        this.attacker === this.target
          ? 'nobody hits themselves'
          : `${whom} is an ally of ${this.#who}, and friendly fire is off`,
      mask: `${whom} is on the layer ${named(record?.traits.layer ?? '')}, which is not in the mask of ${what}`,
      noHurtbox: `${whom} had no hurtbox on tick ${tick}`,
    };
    return { reason: reason!, tick, text: texts[reason!] };
  }

  #short({ gap, nearest }: Approach, tick: number, what: string, more = ''): Missed {
    const least = Math.max(0, gap);
    return {
      reason: 'outOfReach',
      gap: least,
      tick,
      nearest,
      text: `${what} passed ${roughly(least)} short of ${this.#whom} on tick ${tick}${more}`,
    };
  }

  #covered(by: string | undefined, tick: number, what: string): Missed {
    return {
      reason: 'covered',
      by,
      tick,
      text: `${by === undefined ? 'a solid' : named(by)} stood between ${what} and ${this.#whom} on tick ${tick}`,
    };
  }

  #judge({ test, slot, hitbox }: Try): Missed | undefined {
    const { state } = test;
    const { tick } = state.head;
    const { definition } = hitbox;
    const what = named(definition.name);
    const world = { ...test, cache: this.memory.cacheOf(state, test.trails) };
    const sweep = new HitboxSweep();
    if (!sweep.follow(world, slot, hitbox)) return undefined;
    const record = state.find(this.target);
    const exempt = record ? whyExempt(world, slot, hitbox.source, definition.mask, record.slot) : 'gone';
    if (exempt || !record) return this.#exempt(exempt, tick, what, record);
    const result = candidateOn(world, sweep, record.slot);
    const owner = state.at(slot).id;
    if (result === 'outOfReach') {
      const approach = approachOf(world, sweep, definition, record.slot);
      const end = this.#events.find(
        (event) => event.kind === 'shotEnd' && event.entity === owner && event.tick >= tick,
      );
      const more = end && 'reason' in end ? `, and ended on tick ${end.tick} (${end.reason})` : '';
      return approach ? this.#short(approach, tick, what, more) : this.#exempt('noHurtbox', tick, what);
    }
    if ('cover' in result) return this.#covered(result.cover, tick, what);
    const hasClashed =
      isStopped(state, slot, hitbox) ||
      this.#events.some(
        (event) =>
          event.kind === 'hitboxClash' &&
          event.tick === tick &&
          event.winner !== owner &&
          [event.a, event.b].includes(owner),
      );
    const why = hasClashed
      ? 'a clash had stopped it'
      : hitbox.maxTargets
        ? 'it had already hit all the targets that it may'
        : 'it had hit it before';
    return { reason: 'spent', tick, text: `${what} reached ${this.#whom} on tick ${tick}, but ${why}` };
  }

  #judgeShot({ state, shot }: NonNullable<Attack['shot']>): Missed {
    const { tick } = state.head;
    const what = 'the shot';
    const world = { state, cache: this.memory.cacheOf(state), playsAtMove: new Map() };
    const [record, slot] = [state.find(this.target), state.slotOf(this.attacker)];
    if (!record) return this.#exempt('gone', tick, what);
    const exempt = whyExempt(world, slot ?? -1, this.attacker, shot.mask, record.slot);
    if (exempt) return this.#exempt(exempt, tick, what, record);
    if (traceShot(world.cache, state, { ...shot, pierce: Infinity }).some(({ target }) => target === this.target)) {
      return { reason: 'spent', tick, text: `${what} on tick ${tick} was stopped by a nearer target` };
    }
    const { origin, direction } = ray(shot.origin, shot.direction);
    const position = state.position.get(record.slot);
    const length = Math.min(shot.range ?? Infinity, 2 * vec.distance(origin, position) + 1);
    // The line is carried by the target, since the shooter may be gone.
    const from: Vec = vec.subtract(origin, position);
    const shape = capsule({ radius: Number.MIN_VALUE, from, to: vec.add(from, vec.scale(direction, length)) });
    const line = new CarriedShape().set(world.cache, record.slot, undefined);
    line.collider = colliderOf(shape, world.cache.space);
    const approach = approachOf(world, line, { name: 'shot', shape }, record.slot);
    if (!approach) return this.#exempt('noHurtbox', tick, what);
    const nearest = { ...approach.nearest, hitbox: { ...approach.nearest.hitbox, owner: this.attacker } };
    if (approach.gap > 0) return this.#short({ ...approach, nearest }, tick, what);
    const stops = ({ id, traits }: EntityRecord): boolean =>
      id !== this.target && (shot.mask?.includes(traits.layer) ?? true);
    return this.#covered(solidBetween(world.cache, [origin, nearest.from], 1, true, stops), tick, what);
  }
}

export function whyMissed(memory: Memory, tick: number, attacker: string, target: string): Missed | undefined {
  return new Inquiry(memory, memory.until(tick), attacker, target).answer();
}
