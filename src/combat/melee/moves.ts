/**
 * Buttons, the input buffer and cancels. Presses are weighed once a tick, on `tick$`: the clips have advanced and no
 * hit has landed, and a clip played then is at time 0 on that tick, as if it had been dispatched.
 */
import { filter, map, merge } from 'rxjs';
import type { AnyWorldRule } from '../../operators';
import {
  dictionary,
  getOwn,
  list,
  listOf,
  mustBe,
  name,
  named,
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
import type { CancelWindow, Clip, Command, CommandOf, Entity, EventOf } from '../../world';
import { asRule } from '../any-world';
import { timeScaleOf } from '../values';
import { isMelee } from './clash';

export interface MovesOptions {
  /**
   * The clips of each button. One that is free, playing nothing or a loop, plays the first. In the middle of a clip it
   * plays the first that an open window of `cancels` leads into.
   */
  readonly buttons: Readonly<Record<string, readonly (Clip | string)[]>>;
  /** Seconds for which a press waits for its chance, not counting hitstop. Default: 0.1. */
  readonly buffer?: number;
  /** Tags with which an entity starts no move. Default: `['stunned', 'blockstun']`. */
  readonly blockedBy?: readonly string[];
}

interface Press {
  readonly button: string;
  /** The last tick on which it counts. */
  readonly until: number;
}

/** The last of an entity's plays that landed a hit, and the last that was guarded. */
type Contacts = Readonly<Partial<Record<'hit' | 'block', number>>>;

/** More presses than anyone makes in a buffer's time. Past it, the oldest go. */
const MAX_PRESSES = 16;

/** As for every time in a clip. */
const TOLERANCE = 1e-9;

const pressed = /* @__PURE__ */ defineCommand(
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
    ({ from, to, on = 'always' }) =>
      clip.time >= from - TOLERANCE && clip.time < to - TOLERANCE && (on === 'always' || made[on] === clip.play),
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
 * @example rules: { moves: moves({ buttons: { punch: [jab, cross, uppercut], kick: [sweep] } }) }
 */
export function moves(options: MovesOptions): AnyWorldRule {
  const clips = refine(list(named), (given) => {
    if (given.length === 0) throw mustBe(given, 'a list of at least one clip');
  });
  const parser = object({ buttons: dictionary(clips), buffer: optional(nonNegative), blockedBy: optional(names) });
  const { buttons, buffer = 0.1, blockedBy = ['stunned', 'blockstun'] } = parse('moves', parser, options);
  const needs = Object.entries(options.buttons).flatMap(([button, own]) =>
    own.map((clip) => ({ by: `The button ${show(button)} of moves`, clip })),
  );
  const known = refine(name, (button) => {
    if (!getOwn(buttons, button)) throw mustBe(button, `one of the buttons of moves, ${listOf(Object.keys(buttons))}`);
  });

  function choose(
    entity: Entity,
    presses: readonly Press[],
    made?: Contacts,
  ): { at: number; clip: string } | undefined {
    if (blockedBy.some((tag) => entity.tags.includes(tag))) return undefined;
    let best: { at: number; clip: string; priority: number } | undefined;
    const ways = waysOut(entity, made);
    for (const [at, { button }] of presses.entries()) {
      for (const { into, priority = 0 } of ways) {
        const clip = buttons[button]!.find((candidate) => into?.includes(candidate) ?? true);
        if (clip !== undefined && (!best || priority > best.priority)) best = { at, clip, priority };
      }
    }
    return best;
  }

  return asRule((rule) => {
    const [waiting, made] = [rule.table(buffers), rule.table(contacts)];
    rule.declare({ needs });
    const keep = (id: string, presses: readonly Press[]): [] => {
      waiting.set(id, presses.length > 0 ? presses.slice(-MAX_PRESSES) : undefined);
      return [];
    };

    function weigh([id, presses]: [string, readonly Press[]]): Command | [] {
      const entity = rule.snapshot.get(id)!;
      if (!entity.alive) return keep(id, []);
      if (timeScaleOf(entity) === 0)
        return keep(
          id,
          presses.map(({ button, until }) => ({ button, until: until + 1 })),
        );
      const choice = choose(entity, presses, made.get(id));
      // A press that was passed over for a later one is stale.
      const left = presses.filter(({ until }, at) => until > rule.tick && at > (choice?.at ?? -1));
      if (left.length < presses.length) keep(id, left);
      return choice ? cmd.play(id, choice.clip) : [];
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
      merge(rule.hit$, rule.hitBlocked$.pipe(filter(({ reason }) => reason === 'guard'))).pipe(map(note)),
      rule.revive$.pipe(map(({ entity }) => keep(entity, []))),
      rule.tick$.pipe(map(() => waiting.entries().flatMap(weigh))),
    );
  });
}
