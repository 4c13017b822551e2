/**
 * A throw is a melee attack with the tag `throw`. It first holds its victim, who may break free, and only then lands.
 * Every grab has one end. Nobody holds two or is held by two, and a blow on either fighter beats a throw.
 */
import { map, merge } from 'rxjs';
import { vec } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import { name, names, nonNegative, object, optional, parse, positive } from '../../parsers';
import type { RowView } from '../../streams';
import { block, cmd, defineEvent, defineTable, ticksFor } from '../../world';
import type { Command, EventDefinition, EventOf, HitAttempt, HitStage, Snapshot } from '../../world';
import { asHitStage, asRule, type AnyHitStage } from '../any-world';
import { withNextMove } from '../next-move';
import { numberIn } from '../values';
import { isMelee } from './clash';
import { feltDirection, isAirborne } from './footing';
import { pressed } from './moves';

export interface ThrowEvent {
  /** The thrower. */
  readonly entity: string;
  readonly target: string;
  /** Each `grab` has one end: it `land`s, the victim `break`s it, or a hit, death or despawn makes them `release`. */
  readonly type: 'grab' | 'land' | 'break' | 'release';
}

/** The start and the end of each throw, for `world.on(throwEvent)`. */
export const throwEvent: EventDefinition<ThrowEvent> = /* @__PURE__ */ defineEvent('combat/throw');

type Throw = HitAttempt & { readonly source: string };

interface Hold {
  /** What lands, on the tick `until`. */
  readonly hit: Throw;
  readonly until: number;
}

/** By victim. The rule drops a row itself on a despawn, since it must first free the other fighter. */
const holds = /* @__PURE__ */ defineTable<Hold>('combat/holds');

/** A client predicts the end of a throw only if it sees both fighters. Otherwise it waits for the host. */
function holdInView(hold: Hold, { sees }: RowView): Hold | undefined {
  return sees(hold.hit.source) && sees(hold.hit.target) ? hold : undefined;
}

/** The key of the modifiers on both fighters. */
const KEY = 'throw';

function isThrow(hit: HitAttempt): hit is Throw {
  return isMelee(hit) && hit.attack.tags.includes('throw');
}

export interface GrabOptions {
  /** Tags with which one cannot be thrown. Default: `['stunned', 'blockstun', 'immune:throw']`. */
  readonly unless?: readonly string[];
}

/** Of two throws that share a fighter, the higher priority wins, then the nearer, then the lower ids. */
function beats(snapshot: Snapshot, a: Throw, b: Throw): boolean {
  const order =
    (b.attack.priority ?? 0) - (a.attack.priority ?? 0) ||
    snapshot.distance(a.source, a.target) - snapshot.distance(b.source, b.target);
  return order === 0 ? a.source < b.source || (a.source === b.source && a.target < b.target) : order < 0;
}

/**
 * The `hit` stage that turns a melee attack with the tag `throw` into a grab, which no guard stops. It blocks the hit
 * with the reason `'grabbed'`, or else `'throwBroken'` if two throw each other, or `'throwMissed'`. A character
 * on the ground throws only those on the ground, and one in the air only those in the air. It needs the rule
 * {@link throws}, and goes before `parry` and `guard`.
 *
 * @example resolve: { hit: { grabs: grabs(), guard: guard() } }
 */
export function grabs(options: GrabOptions = {}): AnyHitStage {
  const parser = object<GrabOptions>({ unless: optional(names) });
  const { unless = ['stunned', 'blockstun', 'immune:throw'] } = parse('grabs', parser, options);

  const grab: HitStage = (hit, { snapshot, batch, earlier }) => {
    if (!isThrow(hit)) return hit;
    const isTaken = (id: string): boolean => !snapshot.has(id) || !!snapshot.get(id)!.modifiers[KEY];
    const reaches = ({ source, target }: Throw): boolean =>
      !isTaken(source) &&
      !isTaken(target) &&
      isAirborne(snapshot, source) === isAirborne(snapshot, target) &&
      !unless.some((tag) => snapshot.hasTag(target, tag));
    const { source, target } = hit;
    const isStruck = batch.some((other) => !isThrow(other) && (other.target === source || other.target === target));
    const isRepeat = earlier.some((other) => other.source === source);
    if (!reaches(hit) || isStruck || isRepeat) return block('throwMissed');

    const rivals = batch.filter(isThrow).filter(reaches);
    const isAnswered = (one: Throw): boolean =>
      rivals.some((other) => other.source === one.target && other.target === one.source);
    if (isAnswered(hit)) return block('throwBroken');
    const losesTo = (other: Throw): boolean =>
      other.target === source ||
      (other.target === target && isAnswered(other)) ||
      ((other.target === target || other.source === source) && beats(snapshot, other, hit));
    return block(rivals.some(losesTo) ? 'throwMissed' : 'grabbed');
  };
  return asHitStage('grabs', grab, [{ by: 'grabs()', rule: 'throws' }]);
}

export interface ThrowOptions {
  /** The button whose `press` breaks a throw. Default: `'throw'`. */
  readonly breakButton?: string;
  /** Seconds from the grab to the hit, in which the victim can break it. An attack's `data` can have it. Default: 0.15. */
  readonly breakWindow?: number;
  /** Seconds for which both have the tag `blockstun` after a break. Default: 0.25. */
  readonly breakStun?: number;
  /** How far a break pushes each of them. Default: 0. */
  readonly pushback?: number;
}

/**
 * The rule that carries out what the stage {@link grabs} began. The thrower freezes, and the victim has the tags
 * `stunned` and `grabbed`. Unless the victim breaks it, the attack then lands as an ordinary hit, with the tags `thrown`
 * and `unblockable` in place of `throw`.
 *
 *     hitBlocked$ (grabbed)   g-------g---
 *     press(victim, 'throw')  ----------p-
 *     throwEvent              g---l---g-b-
 *     hit$                    ----h-------
 *
 * @example rules: { throws: throws({ breakWindow: 0.1, pushback: 30 }) }
 */
export function throws(options: ThrowOptions = {}): AnyWorldRule {
  const parser = object<ThrowOptions>({
    breakButton: optional(name),
    breakWindow: optional(nonNegative),
    breakStun: optional(positive),
    pushback: optional(nonNegative),
  });
  const {
    breakButton = 'throw',
    breakWindow = 0.15,
    breakStun = 0.25,
    pushback = 0,
  } = parse('throws', parser, options);
  const tell = (type: ThrowEvent['type'], { source, target }: Throw): Command =>
    cmd.emit(throwEvent, { entity: source, target, type });

  return asRule((rule) => {
    const table = rule.table(holds);
    const needs = [{ by: 'throws()', stage: 'grabs', group: 'hit' }] as const;
    rule.declare({ name: 'throws', needs, rowsInView: { [holds.name]: holdInView } });

    function end(type: ThrowEvent['type'], { hit }: Hold): Command[] {
      table.set(hit.target, undefined);
      return [cmd.unmodify(hit.source, KEY), cmd.unmodify(hit.target, KEY), tell(type, hit)];
    }

    function land(hold: Hold): Command[] {
      const { hit } = hold;
      const tags = [...hit.attack.tags.filter((tag) => tag !== 'throw'), 'thrown', 'unblockable'];
      return [...end('land', hold), cmd.hit({ ...hit, attack: { ...hit.attack, tags } })];
    }

    function grab({ source, target, hitbox, hurtbox, point, direction, attack, tick }: EventOf<'hitBlocked'>) {
      const hit = { source: source!, target, hitbox, hurtbox, point, direction, attack };
      const window = numberIn('throws', attack.data, 'breakWindow') ?? breakWindow;
      const hold = { hit, until: tick + ticksFor(window, rule.snapshot.tickRate) };
      if (hold.until === tick) return [tell('grab', hit), ...land(hold)];
      table.set(target, hold);
      return [
        cmd.modify(hit.source, KEY, { timeScale: 0 }),
        cmd.modify(target, KEY, { speed: 0, tags: ['stunned', 'grabbed'] }),
        cmd.stop(target),
        tell('grab', hit),
      ];
    }

    function shove(id: string, hit: HitAttempt, sense: 1 | -1, nextMove: number): Command[] {
      const { tickRate } = rule.snapshot;
      const ticks = Math.max(1, ticksFor(breakStun, tickRate));
      const push = vec.scale(feltDirection(rule.snapshot, hit), (sense * pushback * tickRate) / ticks);
      const duration = (nextMove + ticks - rule.tick) / tickRate;
      return [cmd.stop(id), cmd.modify(id, KEY, { speed: 0, tags: ['blockstun'], push, duration })];
    }

    function struggle([{ entity, button }, nextMove]: [{ entity: string; button: string }, number]): Command[] {
      const hold = button === breakButton ? table.get(entity) : undefined;
      if (!hold || rule.tick >= hold.until) return [];
      const { hit } = hold;
      return [...end('break', hold), ...shove(hit.source, hit, -1, nextMove), ...shove(entity, hit, 1, nextMove)];
    }

    function answer([hit, nextMove]: [EventOf<'hitBlocked'>, number]): Command[] {
      if (!isThrow(hit)) return [];
      if (hit.reason === 'grabbed') return grab(hit);
      return hit.reason === 'throwBroken'
        ? [tell('grab', hit), tell('break', hit), ...shove(hit.target, hit, 1, nextMove)]
        : [];
    }

    const endEach = (isOver: (hold: Hold) => boolean, finish: (hold: Hold) => Command[]): Command[] =>
      table.entries().flatMap(([, hold]) => (isOver(hold) ? finish(hold) : []));
    const release = (id: string): Command[] =>
      endEach(
        ({ hit }) => hit.source === id || hit.target === id,
        (hold) => end('release', hold),
      );

    return merge(
      rule.hitBlocked$.pipe(withNextMove(rule), map(answer)),
      rule.on(pressed).pipe(withNextMove(rule), map(struggle)),
      rule.hit$.pipe(map(({ target }) => release(target))),
      merge(rule.death$, rule.despawn$).pipe(map(({ entity }) => release(entity))),
      rule.tick$.pipe(map(() => endEach(({ until }) => until <= rule.tick, land))),
    );
  });
}
