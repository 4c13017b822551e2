import { map, merge } from 'rxjs';
import { vec, type Dimensions } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import { flag, nonNegative, object, optional, parse, positive, type Parser } from '../../parsers';
import { cmd, defineTable, ticksFor, type Command, type Entity, type EventOf, type Snapshot } from '../../world';
import { asRule } from '../any-world';
import { across } from '../directions';
import { perEntity, type PerEntity } from '../values';

export interface LeashOptions<D extends Dimensions = Dimensions, Data = unknown> {
  /** How far from its `home` an entity will fight. Infinity is no leash. */
  readonly range: PerEntity<number, D, Data>;
  /** Whether it has all its health again when it has got back. Default: false. */
  readonly heal?: boolean;
  /** Seconds after which one that has not got home stops evading where it is. Default: 10. */
  readonly timeout?: number;
}

const EVADING = 'evading';

/** Nearer than this is home. */
const THERE = 1e-3;

/** One that fights has nothing here; one that evades, the tick on which it gives up. */
interface Tether {
  readonly until?: number;
}

/** Across any fall, as `cmd.moveTo` measures it. */
function isHome({ gravity }: Snapshot, { position, home }: Entity): boolean {
  const way = vec.subtract(home, position);
  return vec.length(gravity ? across(way, vec.normalize(gravity)) : way) <= THERE;
}

function walkHome({ id, home, speed, body }: Entity): Command[] {
  return speed && (body === 'dynamic' || body === 'kinematic') ? [cmd.moveTo(id, home)] : [];
}

/**
 * The rule that ends a fight which strays too far. Beyond `range` of its `home`, an entity clears its table, drops its
 * target with the reason `'leash'` and walks back. On the way it has the tags `evading` and `immune:taunt` and takes no
 * target. Once back it forgets what happened meanwhile, and its sensors look afresh.
 *
 *     distance from home   100   200   201   100   0
 *     aggro$               a     -     null  -     -
 *
 * @example rules: { leash: leash({ range: 200, heal: true }) }
 */
export function leash<D extends Dimensions = Dimensions, Data = unknown>(
  options: LeashOptions<NoInfer<D>, NoInfer<Data>>,
): AnyWorldRule {
  const distance: Parser<number> = (value, reading) => (value === Infinity ? value : nonNegative(value, reading));
  const parser = object({
    range: perEntity('leash', 'range', distance),
    heal: optional(flag),
    timeout: optional(positive),
  });
  const { range, heal, timeout = 10 } = parse('leash', parser, options);

  return asRule((rule) => {
    // Only those that fight or evade have a row, so the idle cost nothing.
    const tethers = rule.table(defineTable<Tether>(`${rule.name}/tethers`, { perEntity: true }));
    const letGo = (id: string, until: number): Command[] => [
      cmd.clearThreat(id),
      cmd.setTarget(id, null, { reason: 'leash', duration: (until - rule.tick) / rule.snapshot.tickRate }),
    ];

    function evade(entity: Entity): Command[] {
      const until = rule.tick + ticksFor(timeout, rule.snapshot.tickRate);
      tethers.set(entity.id, { until });
      const tagged = cmd.modify(entity.id, EVADING, { tags: [EVADING, 'immune:taunt'] });
      return [...letGo(entity.id, until + 1), tagged, ...walkHome(entity)];
    }

    function settle({ id, health, alive, threat }: Entity): Command[] {
      tethers.set(id, undefined);
      const untagged = cmd.unmodify(id, EVADING);
      if (!alive || !threat) return [untagged];
      const healed = heal && health ? [cmd.heal({ target: id, amount: health.max })] : [];
      return [untagged, ...letGo(id, rule.tick), cmd.clearSensor(id), ...healed];
    }

    function review([id, { until }]: [string, Tether]): Command[] {
      const entity = rule.snapshot.get(id)!;
      if (until === undefined) return vec.distance(entity.position, entity.home) > range(entity) ? evade(entity) : [];
      if (!entity.alive || !entity.threat || rule.tick >= until || isHome(rule.snapshot, entity)) return settle(entity);
      // A behaviour halts its entity as it leaves the branch that fought.
      return entity.destination === undefined ? walkHome(entity) : [];
    }

    function track({ entity, target }: EventOf<'aggro'>): Command[] {
      const until = tethers.get(entity)?.until;
      if (until !== undefined) return target === null ? [] : letGo(entity, until + 1);
      tethers.set(entity, target === null ? undefined : {});
      return [];
    }

    /** One that is revived before its death has been reviewed must not go on evading. */
    function release({ entity }: EventOf<'revive'>): Command[] {
      if (tethers.get(entity)?.until === undefined) return [];
      tethers.set(entity, undefined);
      return [cmd.unmodify(entity, EVADING)];
    }

    return merge(
      rule.aggro$.pipe(map(track)),
      rule.revive$.pipe(map(release)),
      rule.think$.pipe(map(() => tethers.entries().flatMap(review))),
    );
  });
}
