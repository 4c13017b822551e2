import { map, merge } from 'rxjs';
import type { Dimensions } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import { amountOr, name, object, optional, parse, positive } from '../../parsers';
import { cmd, defineEvent, type Amount, type Command, type EventBase, type EventDefinition } from '../../world';
import type { EventOf, HitEvent } from '../../world';
import { run } from '../actions/run';
import { asRule } from '../any-world';
import { hook, type HookOrActions } from '../definitions';
import { numberIn } from '../values';

export interface PoiseBreak {
  /** Who staggers. */
  readonly entity: string;
  /** Whose hit broke its poise, or `null` if something else emptied the pool. */
  readonly source: string | null;
}

/** Each break of an entity's poise, for `world.on(poiseBreak)`. */
export const poiseBreak: EventDefinition<PoiseBreak> = /* @__PURE__ */ defineEvent('combat/poiseBreak');

export interface PoiseOptions<D extends Dimensions = Dimensions, Data = unknown> {
  /** The pool that hits drain. Default: `'poise'`. */
  readonly pool?: string;
  /** Seconds for which one whose poise breaks has the tags `stunned` and `staggered`. A stat is its own. Default: 1. */
  readonly stagger?: Amount;
  /** In actions, the target is the one who staggers. */
  readonly onBreak?: HookOrActions<EventBase<string, D, Data> & PoiseBreak, D, Data>;
}

const STAGGERED = 'staggered';

/**
 * The rule by which hits wear down a pool, each by its attack's `data.poise` or else by its damage. When the pool is
 * empty its entity staggers: its clip stops, it cannot walk or act, and the pool is full again. Give it the tag
 * `immune:hitstun` too, so that nothing less interrupts it.
 *
 *     hit$             h--h--h--h--
 *     on(poiseBreak)   ------b-----
 *     staggered        ------=====-
 *
 * @example rules: { poise: poise({ stagger: 2 }) }
 */
export function poise<D extends Dimensions = Dimensions, Data = unknown>(
  options: PoiseOptions<NoInfer<D>, NoInfer<Data>> = {},
): AnyWorldRule {
  const parser = object<PoiseOptions>({ pool: optional(name), stagger: optional(amountOr(positive)), onBreak: hook() });
  const { pool = 'poise', stagger = 1, onBreak } = parse('poise', parser, options);

  function wear({ snapshot, target, attack }: HitEvent): Command | [] {
    if (!snapshot.pool(target, pool) || snapshot.hasTag(target, STAGGERED)) return [];
    return cmd.changePool(target, pool, -(numberIn('poise', attack.data, 'poise') ?? attack.damage));
  }

  function give({ snapshot, entity, pool: emptied, type, max, cause }: EventOf<'pool'>): Command[] {
    if (emptied !== pool || type !== 'empty') return [];
    const refill = cmd.changePool(entity, pool, max);
    const duration = snapshot.amount(entity, stagger);
    if (!snapshot.get(entity)?.alive || duration === 0) return [refill];
    const source = (cause?.event as Partial<HitEvent> | undefined)?.source ?? null;
    const reel = cmd.modify(entity, STAGGERED, { speed: 0, tags: ['stunned', STAGGERED], duration });
    return [refill, cmd.stop(entity), reel, cmd.emit(poiseBreak, { entity, source })];
  }

  const answer = (event: EventBase & PoiseBreak): Command[] =>
    run(onBreak, event, { snapshot: event.snapshot, source: event.source, target: event.entity });

  return asRule((rule) =>
    merge(
      rule.hit$.pipe(map(wear)),
      rule.pool$.pipe(map(give)),
      rule.on(poiseBreak).pipe(map(answer)),
      rule.revive$.pipe(map(({ entity }) => cmd.unmodify(entity, STAGGERED))),
    ),
  );
}
