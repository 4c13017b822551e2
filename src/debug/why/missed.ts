/** Why an attack did not hurt a target. */
import type { Cause, EventOf } from '../../world';
import { hitboxesOf, isStopped } from '../../world/features/hitboxes';
import type { State } from '../../world/kernel';
import { TIME_TOLERANCE } from '../../world/model';
import { named, written } from '../causes/describe';
import { roughly, type Missed } from './answers';
import { latestAttacks, type Attack, type Try } from './attacks';
import type { Frame, Heard, Memory, ShotEnd } from './memory';
import { verdictOf, verdictOfShot, type Verdict } from './verdicts';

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

  #judge(one: Try): Missed | undefined {
    const verdict = verdictOf(this.memory, one, this.target);
    if (!verdict) return undefined;
    const { test, slot, hitbox } = one;
    const { state } = test;
    const { tick } = state.head;
    const owner = state.at(slot).id;
    const missed = this.#put(verdict, state, named(hitbox.definition.name));
    if (verdict.reason === 'outOfReach' && owner !== this.attacker) {
      const end = this.#events.find((event): event is ShotEnd => event.kind === 'shotEnd' && event.entity === owner);
      return end ? { ...missed, text: `${missed.text}, and ended on tick ${end.tick} (${end.reason})` } : missed;
    }
    if (verdict.reason !== 'spent') return missed;
    const hasLost = (event: Heard): boolean =>
      event.kind === 'hitboxClash' &&
      event.tick === tick &&
      event.winner !== owner &&
      [event.a, event.b].includes(owner);
    const limit = hitbox.maxTargets ? 'it had already hit all the targets that it may' : 'it had hit it before';
    const why = isStopped(state, slot, hitbox) || this.#events.some(hasLost) ? 'a clash had stopped it' : limit;
    return { ...missed, text: `${missed.text}, but ${why}` };
  }

  #judgeShot(shot: NonNullable<Attack['shot']>): Missed {
    const missed = this.#put(verdictOfShot(this.memory, shot, this.target), shot.state, 'the shot');
    return missed.reason === 'spent' ? { ...missed, text: `${missed.text}, but a nearer target stopped it` } : missed;
  }

  /** Puts a verdict into words. `what` names the hitbox. */
  #put(verdict: Verdict, state: State, what: string): Missed {
    const { tick } = state.head;
    const whom = this.#whom;
    if (verdict.reason === 'outOfReach') {
      const gap = Math.max(0, verdict.gap);
      return { ...verdict, gap, tick, text: `${what} passed ${roughly(gap)} short of ${whom} on tick ${tick}` };
    }
    if (verdict.reason === 'covered') {
      const solid = verdict.by === undefined ? 'a solid' : named(verdict.by);
      return { ...verdict, tick, text: `${solid} stood between ${what} and ${whom} on tick ${tick}` };
    }
    const layer = named(state.find(this.target)?.traits.layer ?? '');
    const texts = {
      gone: `${whom} did not exist on tick ${tick}`,
      dead: `${whom} was dead on tick ${tick}`,
      noHealth: `${whom} has no health. Give it some, or hittable: true`,
      ally:
        this.attacker === this.target
          ? 'nobody hits themselves'
          : `${whom} is an ally of ${this.#who}, and friendly fire is off`,
      mask: `${whom} is on the layer ${layer}, which is not in the mask of ${what}`,
      noHurtbox: `${whom} had no hurtbox on tick ${tick}`,
      spent: `${what} reached ${whom} on tick ${tick}`,
    };
    return { ...verdict, tick, text: texts[verdict.reason] };
  }
}

export function whyMissed(memory: Memory, tick: number, attacker: string, target: string): Missed | undefined {
  return new Inquiry(memory, memory.until(tick), attacker, target).answer();
}
