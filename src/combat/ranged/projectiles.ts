/**
 * Projectiles. Each is a trigger that sees nothing, so it pushes nobody and no sensor minds it, and its swept hitbox
 * does the hitting. It stops at a wall, so it never hits what is behind one.
 */
import { EMPTY, map, merge } from 'rxjs';
import { vec, type Vec } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import { show } from '../../parsers';
import type { RuleContext, TableStore } from '../../streams';
import { cmd, defineEvent, defineState, ticksFor } from '../../world';
import type { Cause, Command, Entity, EventOf, HitAttempt, Snapshot } from '../../world';
import { asRule } from '../any-world';
import { catalogue, renameIn, run } from '../definitions';
import { towards } from '../directions';
import { aimedAtLastLife } from '../lives';
import { withNextMove } from '../next-move';
import { timeScaleOf } from '../values';
import { bodyOf } from './flight';
import { flights, migrate, type Flight } from './flights-table';
import { isAt, judge, plan, type Plan } from './pilot';
import { launching, projectileEnd, projectileParser } from './projectile';
import type { LaunchOptions, Projectile, ProjectileEnd } from './projectile';

const DEFAULT_LIFETIME = 5;

/** Of a tick. */
const ROUNDING = 1e-9;

const launches = /* @__PURE__ */ defineState('combat/launches', 0);
const expiry = /* @__PURE__ */ defineEvent<{ entity: string }>('combat/projectileDue');

/** A blast may name a projectile as its `owner` too, but it has no hitbox. */
function carrierOf({ owner = '', hitbox }: HitAttempt): string {
  return hitbox === null ? '' : owner;
}

/** The shooter's projectile whose hit or end led to a launch. It has the side that the shooter, who may be gone, had. */
function parentOf(snapshot: Snapshot, source: string, last: Cause | undefined): Entity | undefined {
  for (let cause = last; cause; cause = cause.event.cause) {
    const event = cause.event as { readonly kind: string; source?: string; entity?: string; owner?: string };
    const parent = snapshot.recall(event.kind === projectileEnd.kind ? event.entity : event.owner);
    if (event.source === source && parent?.tags.includes('projectile')) return parent;
  }
  return undefined;
}

class Flights {
  readonly #table: TableStore<Flight>;

  constructor(
    private readonly rule: RuleContext,
    private readonly find: (name: string) => Projectile,
  ) {
    this.#table = rule.table(flights);
  }

  launch(definition: Projectile, request: LaunchOptions & { readonly cause?: Cause }, since: number): Command[] {
    const { source, target, cause, position: from, direction } = request;
    const { snapshot } = this.rule;
    const shooter = snapshot.recall(source);
    const position = from ?? shooter?.position;
    const facing = position && (direction ?? towards(position, snapshot.get(target)?.position) ?? shooter?.facing);
    if (!position || !facing) return [];

    const { name, shape, speed, lifetime = DEFAULT_LIFETIME } = definition;
    const id = this.#freeId(name);
    const flight: Flight = { projectile: name, source, target, struck: 0, dodged: 0, since };
    const body = { position, velocity: vec.scale(vec.normalize(facing), speed), timeScale: 1, pace: 1 };
    const { velocity } = body;
    const traits = { shape, body: 'kinematic', trigger: true, mask: [], layer: 'projectiles' } as const;
    const { commands, landing } = plan(snapshot, id, body, definition, flight);
    const faction = (parentOf(snapshot, source, cause) ?? shooter)?.faction;
    return [
      cmd.spawn({ id, position, velocity, facing, ...traits, faction, tags: ['projectile', name] }),
      cmd.setRow(flights, id, { ...flight, landing }),
      this.#hitbox(id, flight),
      cmd.after(lifetime, cmd.emit(expiry, { entity: id }), { owner: id }),
      ...commands,
    ];
  }

  /** After a tick's hits: ends the flights that have reached a wall, and plans the others' next move. */
  fly(): Command[] {
    return this.#each((entity, flight, definition) => {
      if (this.rule.tick < flight.since || entity.destination) return [];
      if (isAt(entity.position, flight.landing)) return this.end(entity.id, 'wall');
      return this.#follow(entity.id, flight, plan(this.rule.snapshot, entity.id, bodyOf(entity), definition, flight));
    });
  }

  /** Just before a move: counts down the lifetimes that run at another pace, and judges each move. */
  check(): Command[] {
    const { snapshot, tick } = this.rule;
    return this.#each((entity, flight, definition) => {
      const { id, modifiers } = entity;
      const scale = timeScaleOf(entity);
      if (scale === 1 && flight.left === undefined)
        return this.#follow(id, flight, judge(snapshot, entity, definition, flight));
      const left =
        flight.left ?? flight.since + ticksFor(definition.lifetime ?? DEFAULT_LIFETIME, snapshot.tickRate) - tick;
      if (left <= ROUNDING) return this.end(id, 'expired');
      const older = { ...flight, left: left - scale };
      this.#table.set(id, older);
      if (left >= scale) return this.#follow(id, older, judge(snapshot, entity, definition, older));
      // It has time for only a part of this move.
      const lastMove = { speed: left / scale };
      const planned = judge(snapshot, { ...entity, modifiers: { ...modifiers, lastMove } }, definition, older);
      return [cmd.modify(id, 'lastMove', lastMove), ...this.#follow(id, older, planned)];
    });
  }

  expire(id: string): Command[] {
    return this.#table.get(id)?.left === undefined ? this.end(id, 'expired') : [];
  }

  /** Its target's life is over, and another has begun under that id. */
  loseTarget(id: string): Command[] {
    const flight = this.#table.get(id);
    if (flight) this.#table.set(id, { ...flight, target: undefined });
    return [];
  }

  strike(hit: EventOf<'hit' | 'hitBlocked'>): Command[] {
    const id = carrierOf(hit);
    const flight = this.#table.get(id);
    if (!flight) return [];
    if (hit.kind === 'hitBlocked' && hit.reason === 'invulnerable') {
      // The new hitbox shares the old one's memory of its targets, and may strike one more.
      const passed = { ...flight, dodged: flight.dodged + 1 };
      this.#table.set(id, passed);
      return [this.#hitbox(id, passed), cmd.despawnHitbox(id, `${id}/${flight.dodged}`)];
    }
    this.#table.set(id, { ...flight, struck: flight.struck + 1 });
    return flight.struck < (this.find(flight.projectile).pierce ?? 0) ? [] : this.end(id, 'hit', hit.point);
  }

  end(entity: string, reason: ProjectileEnd['reason'], at?: Vec): Command[] {
    const flight = this.#table.get(entity);
    if (!flight) return [];
    this.#table.set(entity, undefined);
    const position = at ?? this.rule.snapshot.get(entity)!.position;
    return [
      cmd.emit(projectileEnd, { entity, projectile: flight.projectile, source: flight.source, reason, position }),
    ];
  }

  #freeId(name: string): string {
    const counter = this.rule.state(launches);
    do counter.set(counter.get() + 1);
    while (this.rule.snapshot.has(`${name}#${counter.get()}`));
    return `${name}#${counter.get()}`;
  }

  #hitbox(owner: string, { projectile, source, dodged, group = projectile }: Flight): Command {
    const { name, shape, damage, damageType, tags, priority, data, mask, pierce = 0 } = this.find(projectile);
    const attack = { damage, damageType, tags, priority, data };
    const swing = { id: `${owner}/${dodged}`, group, maxTargets: pierce + 1 + dodged };
    return cmd.spawnHitbox({ owner, source, name, shape, mask, ...attack, ...swing });
  }

  #follow(id: string, flight: Flight, { commands, landing }: Plan): Command[] {
    if (landing !== flight.landing) this.#table.set(id, { ...flight, landing });
    return commands;
  }

  /** One that cannot be flown, as when it has left the numbers that a world can hold, is reported and removed. */
  #each(commandsFor: (entity: Entity, flight: Flight, definition: Projectile) => Command[]): Command[] {
    return this.#table.entries().flatMap(([id, flight]) => {
      try {
        return commandsFor(this.rule.snapshot.get(id)!, flight, this.find(flight.projectile));
      } catch (error) {
        this.rule.fail(
          new Error(`The projectile ${show(id)} was removed. ${(error as Error).message}`, { cause: error }),
        );
        return cmd.despawn(id);
      }
    });
  }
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
export function projectiles(definitions: readonly Projectile[]): AnyWorldRule {
  const find = catalogue('projectiles', projectileParser(), definitions);
  const content = { kind: 'projectiles', names: definitions.map(({ name }) => name) };
  const migrateEvent = renameIn(launching, 'projectile', 'projectiles');
  const homers = new Set(definitions.filter(({ homing }) => homing).map(({ name }) => name));
  const quarryOf = ({ projectile, target }: Flight): string | undefined =>
    homers.has(projectile) ? target : undefined;
  return asRule((rule) => {
    rule.declare({ name: 'projectiles', content, migrate, migrateEvent });
    const air = new Flights(rule, find);
    // The snapshot still has the row of one that this round's hits have ended.
    const onHit = (hit: EventOf<'hit'>): Command[] => {
      const flight = hit.snapshot.row(flights, carrierOf(hit));
      return flight ? run(find(flight.projectile).onHit, hit) : [];
    };
    return merge(
      rule.on(launching).pipe(
        withNextMove(rule),
        map(([event, since]) => air.launch(find(event.projectile), event, since)),
      ),
      merge(rule.hit$, rule.hitBlocked$).pipe(map((hit) => air.strike(hit))),
      rule.on(expiry).pipe(map(({ entity }) => air.expire(entity))),
      (homers.size > 0 ? aimedAtLastLife(rule, flights, quarryOf) : EMPTY).pipe(map((id) => air.loseTarget(id))),
      rule.beforeMove$.pipe(map(() => air.check())),
      rule.act$.pipe(map(() => air.fly())),
      rule.on(projectileEnd).pipe(map(({ entity }) => cmd.despawn(entity))),
      rule.on(projectileEnd).pipe(map((event) => run(find(event.projectile).onEnd, event))),
      rule.hit$.pipe(map(onHit)),
    );
  });
}
