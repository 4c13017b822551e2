/**
 * Flies the projectiles that are entities. Each is a trigger that sees nothing, so it pushes nobody and no sensor minds
 * it, and its swept hitbox does the hitting. It stops at a wall, so it never hits what is behind one.
 */
import { vec, type Vec } from '../../geometry';
import { show } from '../../parsers';
import type { RuleContext, TableStore } from '../../streams';
import { cmd, defineEvent, defineState, ticksFor, type Command, type Entity, type EventOf } from '../../world';
import { timeScaleOf } from '../values';
import { DueFlights } from './due-flights';
import { bodyOf, steers } from './flight';
import { flights, hitboxId, type Flight } from './flights-table';
import { lifetimeOf, loaded, type Loaded } from './loadout';
import { isAt, judge, plan, type Plan } from './pilot';
import { projectileEnd, type ProjectileDefinition, type ProjectileEnd } from './projectile';
import type { Salvo } from './salvo';

/** Of a tick. */
const ROUNDING = 1e-9;

const TRAITS = { body: 'kinematic', trigger: true, mask: [], layer: 'projectiles' } as const;

const never = (): boolean => false;

const launches = /* @__PURE__ */ defineState('combat/launches', 0);
export const expiry = /* @__PURE__ */ defineEvent<{ entity: string }>('combat/projectileDue');

export class Flights {
  readonly #table: TableStore<Flight>;
  readonly #due: DueFlights;

  constructor(
    private readonly rule: RuleContext,
    private readonly find: (name: string) => ProjectileDefinition,
  ) {
    this.#table = rule.table(flights);
    this.#due = new DueFlights(this.#table);
  }

  launch(given: ProjectileDefinition, salvo: Salvo): Command[] {
    const { source, target, faction, position, since, values, stats } = salvo;
    const definition = loaded(given, salvo);
    const { name, shape, speed } = definition;
    const flight: Flight = { projectile: name, source, target, struck: 0, dodged: 0, since, values, stats };
    return salvo.directions.flatMap((facing) => {
      const id = this.#freeId(name);
      const velocity = vec.scale(vec.normalize(facing), speed);
      const body = { position, velocity, timeScale: 1, pace: 1 };
      const { commands, landing } = plan(this.rule.snapshot, id, body, definition, flight);
      if (landing) this.#due.wake(id);
      else this.#due.rest(id, given);
      return [
        cmd.spawn({ id, position, velocity, facing, shape, ...TRAITS, faction, tags: ['projectile', name] }),
        cmd.setRow(flights, id, landing ? { ...flight, landing } : flight),
        this.#hitbox(id, flight),
        cmd.after(lifetimeOf(definition), cmd.emit(expiry, { entity: id }), { owner: id }),
        ...commands,
      ];
    });
  }

  /** After a tick's hits: ends the flights that have reached a wall, and plans the others' next move. */
  fly(): Command[] {
    const maySteer = (definition: ProjectileDefinition): boolean => steers(this.rule.snapshot, definition, true);
    return this.#each(maySteer, (entity, flight, definition) => {
      if (this.rule.tick < flight.since || entity.destination) return [];
      if (isAt(entity.position, flight.landing)) return this.end(entity.id, 'wall');
      return this.#follow(entity.id, flight, plan(this.rule.snapshot, entity.id, bodyOf(entity), definition, flight));
    });
  }

  /** Just before a move: counts down the lifetimes that run at another pace, and judges each move. */
  check(): Command[] {
    const { snapshot, tick } = this.rule;
    return this.#each(never, (entity, flight, definition) => {
      const { id, modifiers } = entity;
      const scale = timeScaleOf(entity);
      if (scale === 1 && flight.left === undefined)
        return this.#follow(id, flight, judge(snapshot, entity, definition, flight));
      const left = flight.left ?? flight.since + ticksFor(lifetimeOf(definition), snapshot.tickRate) - tick;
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

  strike(id: string, hit: EventOf<'hit' | 'hitBlocked'>): Command[] {
    const flight = this.#table.get(id);
    // A hit of its last owner's may come in the round that reflects it.
    if (!flight || (flight.turns && hit.source !== flight.source)) return [];
    const { pierce = 0, reflectedBy } = this.#definitionOf(flight);
    if (hit.kind === 'hitBlocked' && reflectedBy?.includes(hit.reason))
      return this.#reflect(id, flight, hit.target, hit.point);
    if (hit.kind === 'hitBlocked' && hit.reason === 'invulnerable') {
      // The new hitbox shares the old one's memory of its targets, and may strike one more.
      const passed = { ...flight, dodged: flight.dodged + 1 };
      this.#table.set(id, passed);
      return [this.#hitbox(id, passed), cmd.despawnHitbox(id, hitboxId(id, flight))];
    }
    this.#table.set(id, { ...flight, struck: flight.struck + 1 });
    return flight.struck < pierce ? [] : this.end(id, 'hit', hit.point);
  }

  /** Ends the projectiles that a clash has stopped, or reflects one that a blade has. */
  clash({ hitboxes, winner, point, snapshot }: EventOf<'hitboxClash'>): Command[] {
    return hitboxes.flatMap(({ owner, source }, side) => {
      const flight = this.#table.get(owner);
      if (!flight || owner === winner || source !== flight.source) return [];
      const other = hitboxes[1 - side]!;
      const isReflected =
        this.#definitionOf(flight).reflectedBy?.includes('clash') && !snapshot.row(flights, other.owner);
      return isReflected
        ? this.#reflect(owner, flight, other.source, point)
        : this.end(owner, 'hit', point, other.owner);
    });
  }

  /** Sends it back from a point as another's shot, at its shooter, with its whole lifetime and `pierce`. */
  #reflect(id: string, flight: Flight, source: string, point: Vec): Command[] {
    const { snapshot } = this.rule;
    const definition = this.#definitionOf(flight);
    const back = vec.scale(snapshot.get(id)!.facing, -1);
    const left = ticksFor(lifetimeOf(definition), snapshot.tickRate);
    const fresh = { struck: 0, dodged: 0, landing: undefined, left, turns: (flight.turns ?? 0) + 1 };
    const turned: Flight = { ...flight, ...fresh, source, target: flight.source };
    this.#table.set(id, turned);
    this.#due.wake(id);
    return [
      cmd.teleport(id, point),
      cmd.setVelocity(id, vec.scale(back, definition.speed)),
      cmd.face(id, back),
      cmd.set(id, { faction: snapshot.recall(source)?.faction ?? null }),
      cmd.despawnHitbox(id, hitboxId(id, flight)),
      this.#hitbox(id, turned),
    ];
  }

  end(entity: string, reason: ProjectileEnd['reason'], at?: Vec, clashedWith?: string): Command[] {
    const flight = this.#table.get(entity);
    if (!flight) return [];
    this.#table.set(entity, undefined);
    const position = at ?? this.rule.snapshot.get(entity)!.position;
    const { projectile, source } = flight;
    return [cmd.emit(projectileEnd, { entity, projectile, source, reason, position, clashedWith })];
  }

  #freeId(name: string): string {
    const counter = this.rule.state(launches);
    do counter.set(counter.get() + 1);
    while (this.rule.snapshot.has(`${name}#${counter.get()}`));
    return `${name}#${counter.get()}`;
  }

  #definitionOf(flight: Flight): Loaded {
    return loaded(this.find(flight.projectile), flight);
  }

  #hitbox(owner: string, flight: Flight): Command {
    const { projectile, source, dodged, turns, group = projectile } = flight;
    const {
      name,
      shape,
      damage,
      damageType,
      tags,
      priority,
      data,
      mask,
      clashes,
      pierce = 0,
    } = this.#definitionOf(flight);
    const attack = { damage, damageType, tags, priority, data };
    const swing = {
      id: hitboxId(owner, flight),
      group: turns ? `${group}/${turns}` : group,
      maxTargets: pierce + 1 + dodged,
    };
    return cmd.spawnHitbox({ owner, source, name, shape, mask, clashes, ...attack, ...swing });
  }

  #follow(id: string, flight: Flight, { commands, landing }: Plan): Command[] {
    if (landing !== flight.landing) this.#table.set(id, { ...flight, landing });
    return commands;
  }

  /** One that cannot be flown, as when it has left the numbers that a world can hold, is reported and removed. */
  #each(
    needsAll: (definition: ProjectileDefinition) => boolean,
    commandsFor: (entity: Entity, flight: Flight, definition: Loaded) => Command[],
  ): Command[] {
    const { snapshot } = this.rule;
    return this.#due.list(snapshot, needsAll).flatMap(([id, flight]) => {
      try {
        const definition = this.find(flight.projectile);
        const commands = commandsFor(snapshot.get(id)!, flight, loaded(definition, flight));
        const row = this.#table.get(id);
        if (row && !row.landing && row.left === undefined) this.#due.rest(id, definition);
        return commands;
      } catch (error) {
        this.rule.fail(
          new Error(`The projectile ${show(id)} was removed. ${(error as Error).message}`, { cause: error }),
        );
        return cmd.despawn(id);
      }
    });
  }
}
