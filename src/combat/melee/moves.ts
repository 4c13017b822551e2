/**
 * Buttons, the input buffer and cancels. Presses are weighed once a tick, on `tick$`: the clips have advanced and no
 * hit has landed, and a clip played then is at time 0 on that tick, as if it had been dispatched.
 */
import { EMPTY, filter, map, merge } from 'rxjs';
import type { Dimensions, Vec } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import {
  dictionary,
  flag,
  getOwn,
  list,
  listOf,
  mustBe,
  name,
  names,
  nonNegative,
  object,
  optional,
  parse,
  parseArgument,
  refine,
  show,
} from '../../parsers';
import { defineCommand } from '../../streams';
import { cmd, defineTable, ticksFor } from '../../world';
import type { CancelWindow, Clip, Command, CommandOf, Entity, EventOf, Snapshot } from '../../world';
import { asRule } from '../any-world';
import { pay } from '../costs';
import { timeScaleOf } from '../values';
import { isMelee } from './clash';
import { isAirborne } from './footing';
import { hasMade } from './motions';
import { isAllowed, isMove, move, type Move, type NamedMove } from './move';
import { isOpen } from './spans';
import { holdStances, stanceDigits } from './stances';
import { asFaced, sticks, tilted, withTilt } from './stick';

export interface MovesOptions<Entry = Clip | string> {
  /**
   * The clips of each button. One that is free, playing nothing or a loop, plays the first. In the middle of a clip it
   * plays the first that an open window of `cancels` leads into. A {@link Move} whose conditions fail is passed over,
   * so list the hardest motion first and the plain clip last.
   */
  readonly buttons: Readonly<Record<string, readonly Entry[]>>;
  /** Seconds for which a press waits for its chance, not counting hitstop. Default: 0.1. */
  readonly buffer?: number;
  /** Tags with which an entity starts no move. Default: `['stunned', 'blockstun']`. */
  readonly blockedBy?: readonly string[];
  /** The longest pause in a motion, in seconds: between two directions, or before the button. Default: 0.15. */
  readonly leniency?: number;
  /** Seconds for which the direction in a motion's brackets must be held. Default: 0.5. */
  readonly chargeTime?: number;
  /** Tags that a fighter has while its stick is on one of some digits, as in `{ guard: '14', crouching: '123' }`. */
  readonly stances?: Readonly<Record<string, string>>;
  /** The reasons on `hitBlocked$` that open a cancel window with `on: 'block'`. Default: `['guard']`. */
  readonly blockReasons?: readonly string[];
  /** With true, one who starts a move on the ground cannot walk until it is free again. Default: false. */
  readonly rooted?: boolean;
}

interface Press {
  readonly button: string;
  /** The last tick on which it counts. */
  readonly until: number;
  /** Those of the button's motions that the stick had just made. It is worked out when the press is first weighed. */
  readonly motions?: readonly string[];
}

interface Choice {
  /** The press's place in the buffer. */
  readonly at: number;
  readonly move: NamedMove;
  readonly priority: number;
}

/** The last of an entity's plays that landed a hit, and the last that was guarded. */
type Contacts = Readonly<Partial<Record<'hit' | 'block', number>>>;

/** More presses than anyone makes in a buffer's time. Past it, the oldest go. */
const MAX_PRESSES = 16;

export const pressed = /* @__PURE__ */ defineCommand(
  'combat/press',
  { entity: name, button: name },
  'Add moves({ buttons }) to rules.',
);
const buffers = /* @__PURE__ */ defineTable<readonly Press[]>('combat/presses', { perEntity: true });
const contacts = /* @__PURE__ */ defineTable<Contacts>('combat/contacts', { perEntity: true });

/** The command that presses one of the buttons of the rule `moves`. */
export function press(id: string, button: string): CommandOf<'emit'> {
  return pressed({
    entity: parseArgument('press', 'id', name, id),
    button: parseArgument('press', 'button', name, button),
  });
}

/** The ways out of what an entity is doing. For one that is free, a single way that leads anywhere. */
function waysOut({ clip }: Entity, made: Contacts = {}): readonly Pick<CancelWindow, 'into' | 'priority'>[] {
  if (!clip) return [{}];
  const open = (clip.definition.cancels ?? []).filter(
    ({ on = 'always', ...span }) => isOpen(span, clip.time) && (on === 'always' || made[on] === clip.play),
  );
  return clip.definition.loop ? [...open, { priority: -Infinity }] : open;
}

/**
 * The rule that turns `press` commands into clips, through an input buffer and the clips' `cancels`. Of several
 * presses that could be taken, the window with the highest `priority` decides, and then the oldest press.
 *
 *     press(id, 'punch')   p-p-----
 *     hit$                 ---h----
 *     clip starts          j---c---    jab, and its cancel into cross
 *
 * @example rules: { moves: moves({ buttons: { punch: [{ clip: fireball, motion: '236' }, jab, cross] } }) }
 */
export function moves<D extends Dimensions = Dimensions, Data = unknown>(
  options: MovesOptions<Clip | string | Move<NoInfer<D>, NoInfer<Data>>>,
): AnyWorldRule {
  const entries = refine(list(move), (given) => {
    if (given.length === 0) throw mustBe(given, 'a list of at least one clip');
  });
  const parser = object({
    buttons: dictionary(entries),
    buffer: optional(nonNegative),
    blockedBy: optional(names),
    leniency: optional(nonNegative),
    chargeTime: optional(nonNegative),
    stances: optional(dictionary(stanceDigits)),
    blockReasons: optional(names),
    rooted: optional(flag),
  });
  const parsed = parse('moves', parser, options);
  const { buttons, buffer = 0.1, blockedBy = ['stunned', 'blockstun'], blockReasons = ['guard'] } = parsed;
  const { leniency = 0.15, chargeTime = 0.5, stances, rooted } = parsed;
  const needs = Object.entries(options.buttons).flatMap(([button, own]) =>
    own.map((entry) => ({
      by: `The button ${show(button)} of moves`,
      clip: isMove(entry) ? entry.clip : (entry as Clip | string),
    })),
  );
  const known = refine(name, (button) => {
    if (!getOwn(buttons, button)) throw mustBe(button, `one of the buttons of moves, ${listOf(Object.keys(buttons))}`);
  });

  function choose(snapshot: Snapshot, entity: Entity, presses: readonly Press[], made?: Contacts): Choice | undefined {
    if (blockedBy.some((tag) => entity.tags.includes(tag))) return undefined;
    let best: Choice | undefined;
    const ways = waysOut(entity, made);
    for (const [at, { button, motions }] of presses.entries()) {
      for (const { into, priority = 0 } of ways) {
        const found = buttons[button]!.find(
          (one) =>
            (into?.includes(one.clip) ?? true) &&
            (one.motion === undefined || motions?.includes(one.motion)) &&
            isAllowed(snapshot, entity, one),
        );
        if (found && (!best || priority > best.priority)) best = { at, move: found, priority };
      }
    }
    return best;
  }

  return asRule((rule) => {
    const [waiting, made, tilts] = [rule.table(buffers), rule.table(contacts), rule.table(sticks)];
    rule.declare({ needs });
    const keep = (id: string, presses: readonly Press[]): [] => {
      waiting.set(id, presses.length > 0 ? presses.slice(-MAX_PRESSES) : undefined);
      return [];
    };

    /** It waits for `tick$`, so that the stick and the button may be sent in either order. */
    function withMotions(id: string, press: Press): Press {
      const wanted = press.motions ? [] : buttons[press.button]!.flatMap(({ motion }) => motion ?? []);
      if (wanted.length === 0) return press;
      const { snapshot, tick: now } = rule;
      const [pause, charge] = [ticksFor(leniency, snapshot.tickRate), ticksFor(chargeTime, snapshot.tickRate)];
      const recent = asFaced(snapshot, id, tilts.get(id) ?? []);
      return {
        ...press,
        motions: wanted.filter((motion) => hasMade(motion, recent, { now, leniency: pause, charge })),
      };
    }

    /** A motion is good for one move. Only the direction that is held now outlasts it. */
    function spendMotion(id: string, presses: readonly Press[]): Press[] {
      const held = tilts.get(id)?.at(-1);
      if (held) tilts.set(id, [held]);
      return presses.map(({ button, until }) => ({ button, until }));
    }

    function weigh([id, stored]: [string, readonly Press[]]): Command[] {
      const entity = rule.snapshot.get(id)!;
      if (!entity.alive) return keep(id, []);
      const presses = stored.map((press) => withMotions(id, press));
      if (timeScaleOf(entity) === 0)
        return keep(
          id,
          presses.map((press) => ({ ...press, until: press.until + 1 })),
        );
      const choice = choose(rule.snapshot, entity, presses, made.get(id));
      // A press that was passed over for a later one is stale.
      const fresh = presses.filter(({ until }, at) => until > rule.tick && at > (choice?.at ?? -1));
      const left = (choice?.move.motion?.length ?? 0) > 1 ? spendMotion(id, fresh) : fresh;
      if (stored.some((press, at) => press !== left[at])) keep(id, left);
      if (!choice) return [];
      const roots = rooted && !isAirborne(rule.snapshot, id) ? [cmd.modify(id, 'move', { speed: 0 })] : [];
      return [...pay(rule.snapshot, id, choice.move.cost), cmd.play(id, choice.move.clip), ...roots];
    }

    function uproot({ entity, snapshot }: EventOf<'animationEvent'>): Command | [] {
      const { clip, modifiers } = snapshot.get(entity) ?? {};
      return modifiers?.['move'] && (!clip || clip.definition.loop) ? cmd.unmodify(entity, 'move') : [];
    }

    function tilt({ entity, direction }: { readonly entity: string; readonly direction: Vec }): [] {
      const before = tilts.get(entity) ?? [];
      const after = rule.snapshot.has(entity) ? withTilt(rule.snapshot, entity, before, direction) : before;
      if (after !== before) tilts.set(entity, after);
      return [];
    }

    function note(hit: EventOf<'hit' | 'hitBlocked'>): [] {
      const play = isMelee(hit) ? hit.snapshot.get(hit.source)?.clip : undefined;
      const outcome = hit.kind === 'hit' ? 'hit' : 'block';
      if (play?.definition.cancels) made.set(hit.source!, { ...made.get(hit.source!), [outcome]: play.play });
      return [];
    }

    return merge(
      rule.on(pressed).pipe(
        map(({ entity, button, tick, snapshot }) => {
          const fresh = {
            button: parseArgument('press', 'button', known, button),
            until: tick + ticksFor(buffer, snapshot.tickRate),
          };
          return keep(entity, [...(waiting.get(entity) ?? []), fresh]);
        }),
      ),
      rule.on(tilted).pipe(map(tilt)),
      rooted ? rule.animationEvent$.pipe(map(uproot)) : EMPTY,
      stances ? holdStances(rule, stances) : EMPTY,
      merge(rule.hit$, rule.hitBlocked$.pipe(filter(({ reason }) => blockReasons.includes(reason)))).pipe(map(note)),
      rule.revive$.pipe(map(({ entity }) => keep(entity, []))),
      rule.tick$.pipe(map(() => waiting.entries().flatMap(weigh))),
    );
  });
}
