/**
 * Projectiles. Each is a trigger that sees nothing, so it pushes nobody and no sensor minds it, and its swept hitbox
 * does the hitting. It looks for a wall before each move and stops at it, so it never hits what is behind one.
 */
import { map, merge } from 'rxjs';
import { vec, type Vec } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import type { RuleContext, TableStore } from '../../streams';
import { cmd, defineEvent, defineState, defineTable, type Command, type EventOf, type HitAttempt } from '../../world';
import { asRule } from '../any-world';
import { catalogue, run } from '../definitions';
import { towards } from '../directions';
import { withNextMove } from '../next-move';
import { bodyOf, steer, wallAhead, type Body } from './flight';
import { launching, projectileEnd, projectileParser } from './projectile';
import type { LaunchOptions, Projectile, ProjectileEnd } from './projectile';

interface Flight {
  readonly projectile: string;
  readonly source: string;
  readonly target?: string;
  /** How many targets have used up its `pierce`, and how many it has passed through for nothing. */
  readonly struck: number;
  readonly dodged: number;
  /** The tick of its first move, which its launch has already aimed. */
  readonly since: number;
  /** Where it is under orders to stop at a wall. */
  readonly landing?: Vec;
}

const DEFAULT_LIFETIME = 5;

/** Nearer than this to where it was to stop, it has. */
const LANDED = 1e-3;

const flights = /* @__PURE__ */ defineTable<Flight>('combat/flights', { perEntity: true });
const launches = /* @__PURE__ */ defineState('combat/launches', 0);
const expiry = /* @__PURE__ */ defineEvent<{ entity: string }>('combat/projectileDue');

/** A blast may name a projectile as its `owner` too, but it has no hitbox. */
function carrierOf({ owner = '', hitbox }: HitAttempt): string {
  return hitbox === null ? '' : owner;
}

class Flights {
  readonly #table: TableStore<Flight>;

  constructor(
    private readonly rule: RuleContext,
    private readonly find: (name: string) => Projectile,
  ) {
    this.#table = rule.table(flights);
  }

  launch(definition: Projectile, { source, target, ...given }: LaunchOptions, since: number): Command[] {
    const { snapshot } = this.rule;
    const shooter = snapshot.recall(source);
    const position = given.position ?? shooter?.position;
    const facing =
      position && (given.direction ?? towards(position, snapshot.get(target)?.position) ?? shooter?.facing);
    if (!position || !facing) return [];

    const { name, shape, speed, lifetime = DEFAULT_LIFETIME } = definition;
    const id = this.#freeId(name);
    const flight: Flight = { projectile: name, source, target, struck: 0, dodged: 0, since };
    const body = { position, velocity: vec.scale(vec.normalize(facing), speed), timeScale: 1, pace: 1 };
    const { velocity } = body;
    const traits = { shape, body: 'kinematic', trigger: true, mask: [], layer: 'projectiles' } as const;
    const { commands, landing } = this.#aim(id, body, flight);
    return [
      cmd.spawn({ id, position, velocity, facing, ...traits, faction: shooter?.faction, tags: ['projectile', name] }),
      cmd.setRow(flights, id, { ...flight, landing }),
      this.#hitbox(id, flight),
      cmd.after(lifetime, cmd.emit(expiry, { entity: id }), { owner: id }),
      ...commands,
    ];
  }

  /** After a tick's hits: ends the flights that have reached a wall, and prepares the others' next move. */
  fly(): Command[] {
    return this.#table.entries().flatMap(([id, flight]) => {
      const entity = this.rule.snapshot.get(id)!;
      if (this.rule.tick < flight.since || entity.destination) return [];
      if (flight.landing && vec.distance(entity.position, flight.landing) <= LANDED) return this.end(id, 'wall');
      const { commands, landing } = this.#aim(id, bodyOf(entity), flight);
      if (landing || flight.landing) this.#table.set(id, { ...flight, landing });
      return commands;
    });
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

  #hitbox(owner: string, { projectile, source, dodged }: Flight): Command {
    const { name, shape, damage, damageType, tags, priority, data, mask, pierce = 0 } = this.find(projectile);
    const attack = { damage, damageType, tags, priority, data };
    const swing = { id: `${owner}/${dodged}`, group: name, maxTargets: pierce + 1 + dodged };
    return cmd.spawnHitbox({ owner, source, name, shape, mask, ...attack, ...swing });
  }

  #aim(id: string, body: Body, { projectile, source, target }: Flight): { commands: Command[]; landing?: Vec } {
    const { snapshot } = this.rule;
    const definition = this.find(projectile);
    const velocity = steer(snapshot, body, definition, target);
    const speed = vec.length(velocity);
    const wall = wallAhead(snapshot, { ...body, velocity }, definition, source);
    if (wall) return { commands: [cmd.moveTo(id, wall, { speed })], landing: wall };
    if (velocity === body.velocity) return { commands: [] };
    return { commands: [cmd.setVelocity(id, velocity), ...(speed > 0 ? [cmd.face(id, velocity)] : [])] };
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
  return asRule((rule) => {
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
      rule.on(expiry).pipe(map(({ entity }) => air.end(entity, 'expired'))),
      rule.act$.pipe(map(() => air.fly())),
      rule.on(projectileEnd).pipe(map(({ entity }) => cmd.despawn(entity))),
      rule.on(projectileEnd).pipe(map((event) => run(find(event.projectile).onEnd, event))),
      rule.hit$.pipe(map(onHit)),
    );
  });
}
