import { EMPTY, map, merge, type Observable } from 'rxjs';
import type { AnyWorldRule } from '../../operators';
import {
  cmd,
  type Command,
  type EventBase,
  type EventOf,
  type HitAttempt,
  type Patch,
  type Snapshot,
} from '../../world';
import { run } from '../actions/run';
import { asRule } from '../any-world';
import { catalogue, renameIn } from '../definitions';
import { aimedAtLastLife } from '../lives';
import { withNextMove } from '../next-move';
import { expiry, Flights } from './flights';
import { flightInView, flights, migrateFlights, type Flight } from './flights-table';
import { laterParts } from './loadout';
import {
  launching,
  projectileEnd,
  projectileParser,
  type ProjectileDefinition,
  type ProjectileEnd,
} from './projectile';
import { headingOf, salvoOf, shotIn } from './salvo';
import { Swarms } from './swarms';
import { fates, fatesInView, migrateVolleys, volleyInView, volleyOf, volleys } from './volleys';

/** A blast may name a projectile as its `owner` too, but it has no hitbox. */
function carrierOf({ owner = '', hitbox }: HitAttempt): string {
  return hitbox === null ? '' : owner;
}

function migrate(snapshot: Snapshot, patch: Patch): Command[] {
  return [...migrateFlights(snapshot, patch), ...migrateVolleys(snapshot, patch)];
}

/**
 * The rule that flies a world's projectiles. A world has one, which lists them all. Their hits arrive on `hit$`, with
 * the shooter as `source` and the projectile as `owner`.
 *
 *     launch(arrow, …)      l------
 *     hit$ (pierce: 1)      --h--h-
 *     on(projectileEnd)     -----e-
 *
 * @example rules: { projectiles: projectiles([arrow, fireball]) }
 */
export function projectiles(definitions: readonly ProjectileDefinition[]): AnyWorldRule {
  const find = catalogue('projectiles', projectileParser(), definitions);
  const content = { kind: 'projectiles', names: definitions.map(({ name }) => name) };
  const later = laterParts(content.names.map(find));
  const migrateEvent = renameIn(launching, 'projectile', 'projectiles');
  const homers = new Set(definitions.filter(({ homing }) => homing).map(({ name }) => name));
  const quarryOf = ({ projectile, target }: Pick<Flight, 'projectile' | 'target'>): string | undefined =>
    homers.has(projectile) ? target : undefined;
  const rowsInView = { [flights.name]: flightInView, [volleys.name]: volleyInView, [fates.name]: fatesInView };
  return asRule((rule) => {
    rule.declare({ name: 'projectiles', content, migrate, migrateEvent, rowsInView });
    const air = new Flights(rule, find);
    const swarms = new Swarms(rule, find);
    const strike = (hit: EventOf<'hit' | 'hitBlocked'>): Command[] => {
      const id = carrierOf(hit);
      return id ? (hit.snapshot.has(id) ? air : swarms).strike(id, hit) : [];
    };
    const onHit = (hit: EventOf<'hit'>): Command[] => {
      const { snapshot, source, target, point, owner } = hit;
      const shot = carrierOf(hit) && shotIn(hit);
      if (!shot) return [];
      return run(find(shot.projectile).onHit, hit, { snapshot, source, target, point, owner, stats: shot.stats });
    };
    const onEnd = (event: EventBase<string> & ProjectileEnd): Command[] => {
      const { snapshot, source, position: point, entity: owner } = event;
      const hook = find(event.projectile).onEnd;
      if (!hook) return [];
      const [stats, heading] = [shotIn(event)?.stats, headingOf(snapshot, owner)];
      return run(hook, event, { snapshot, source, target: null, point, owner, stats, heading });
    };
    const lostTargets = (): Observable<Command[]> =>
      merge(
        aimedAtLastLife(rule, flights, quarryOf).pipe(map((id) => air.loseTarget(id))),
        aimedAtLastLife(rule, volleys, quarryOf).pipe(map((key) => swarms.loseTarget(key))),
      );
    return merge(
      rule.on(launching).pipe(
        withNextMove(rule),
        map(([event, since]) => {
          const definition = find(event.projectile);
          const salvo = salvoOf(rule.snapshot, definition, later.get(definition.name)!, event, since);
          return salvo ? (definition.swarm ? swarms : air).launch(definition, salvo) : [];
        }),
      ),
      merge(rule.hit$, rule.hitBlocked$).pipe(map(strike)),
      rule.hitboxClash$.pipe(map((clash) => air.clash(clash))),
      rule.on(expiry).pipe(map(({ entity }) => air.expire(entity))),
      homers.size > 0 ? lostTargets() : EMPTY,
      rule.beforeMove$.pipe(map(() => air.check())),
      rule.beforeMove$.pipe(map(() => swarms.expire())),
      rule.tick$.pipe(map(() => swarms.fly())),
      rule.act$.pipe(map(() => [...air.fly(), ...swarms.land()])),
      rule
        .on(projectileEnd)
        .pipe(map(({ entity, snapshot }) => (volleyOf(snapshot, entity) ? [] : cmd.despawn(entity)))),
      rule.on(projectileEnd).pipe(map(onEnd)),
      rule.hit$.pipe(map(onHit)),
    );
  });
}
