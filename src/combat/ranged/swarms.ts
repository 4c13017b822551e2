/**
 * Flies the shots that are rows and not entities. They move just after the bodies do, and meet targets where those then
 * stand. A shot lands as many hits at once as its `pierce` allows, and one more for each that it passes for nothing.
 */
import { vec, type Vec } from '../../geometry';
import { show } from '../../parsers';
import type { RuleContext, TableStore } from '../../streams';
import { cmd, defineState, shotCaster, ticksFor } from '../../world';
import type { Command, EventOf, ShotCaster, ShotContact, ShotPath, Snapshot } from '../../world';
import { towards } from '../directions';
import { steering, steers } from './flight';
import { projectileEnd, type Projectile, type ProjectileEnd } from './projectile';
import { lifetimeOf, loaded, type Salvo } from './salvo';
import { positionOf, shotId, splitId, volleys, without, type Volley } from './volleys';

/** A row is copied whenever one of its shots ends, so it is kept short. */
const MOST_IN_A_VOLLEY = 32;
/** How many of the latest volleys a launch looks through for one to join. */
const LOOK_BACK = 8;

const lastVolley = /* @__PURE__ */ defineState('combat/lastVolley', 0);

/** What is left of a shot's move while its hits are being judged. */
interface Rest {
  readonly hits: Command[];
  readonly wall: Vec | undefined;
}

/** By shot. It lasts for one tick, and must outlast a restart of the rule, which any hook that throws brings about. */
const rests = /* @__PURE__ */ new WeakMap<RuleContext, Map<string, Rest>>();

type Likeness = Pick<Volley, 'projectile' | 'faction' | 'target' | 'values' | 'since' | 'until'>;

function areAlike(a: Likeness, b: Likeness): boolean {
  if (a.since !== b.since || a.until !== b.until || a.faction !== b.faction || a.target !== b.target) return false;
  return a.projectile === b.projectile && JSON.stringify(a.values) === JSON.stringify(b.values);
}

/** One shot, by its place in its volley's columns. */
interface Shot {
  readonly key: string;
  readonly volley: Volley;
  readonly place: number;
}

interface Move {
  readonly position: Vec;
  readonly travel: Vec;
}

const idOf = ({ key, volley, place }: Shot): string => shotId(key, volley.numbers[place]!);
const pointOn = ({ position, travel }: Move, share: number): Vec => vec.add(position, vec.scale(travel, share));

function ending(shot: Shot, reason: ProjectileEnd['reason'], position: Vec): Command {
  const { projectile, sources } = shot.volley;
  return cmd.emit(projectileEnd, { entity: idOf(shot), projectile, source: sources[shot.place]!, reason, position });
}

type Columns = Pick<Volley, 'positions' | 'velocities' | 'sources'>;

const copies = /* @__PURE__ */ new WeakMap<Volley, Columns>();

/** A volley's columns as plain arrays. V8 reads frozen ones slowly. */
function thawed(volley: Volley): Columns {
  let columns = copies.get(volley);
  if (columns) return columns;
  const [positions, velocities] = [volley.positions, volley.velocities].map((column) => column.map((part) => part + 0));
  copies.set(volley, (columns = { positions: positions!, velocities: velocities!, sources: [...volley.sources] }));
  return columns;
}

export class Swarms {
  readonly #table: TableStore<Volley>;
  readonly #rests: Map<string, Rest>;

  constructor(
    private readonly rule: RuleContext,
    private readonly find: (name: string) => Projectile,
  ) {
    this.#table = rule.table(volleys);
    this.#rests = rests.get(rule) ?? new Map();
    rests.set(rule, this.#rests);
  }

  launch(definition: Projectile, salvo: Salvo): Command[] {
    const { source, faction, values, since, position, directions } = salvo;
    const shot = loaded(definition, salvo);
    const until = this.rule.tick + ticksFor(lifetimeOf(shot), this.rule.snapshot.tickRate);
    const target = shot.homing ? salvo.target : undefined;
    const likeness = { projectile: shot.name, faction, target, values, since, until };
    for (let done = 0; done < directions.length;) {
      const [key, volley] = this.#openVolley(likeness);
      const added = directions.slice(done, (done += MOST_IN_A_VOLLEY - volley.launched));
      const [numbers, sources] = [[...volley.numbers], [...volley.sources]];
      const [positions, velocities] = [[...volley.positions], [...volley.velocities]];
      let { launched } = volley;
      for (const direction of added) {
        numbers.push(launched++);
        sources.push(source);
        positions.push(...position);
        velocities.push(...vec.scale(vec.normalize(direction), shot.speed));
      }
      this.#table.set(key, { ...volley, launched, numbers, sources, positions, velocities });
    }
    return [];
  }

  /** Moves every shot. One that cannot be flown, as when it has left the numbers that a world can hold, is reported. */
  fly(): Command[] {
    const { snapshot, tick } = this.rule;
    const commands: Command[] = [];
    const casters = new Map<string, Map<string | undefined, ShotCaster>>();
    const casterFor = ({ name, shape, mask }: Projectile, faction: string | undefined): ShotCaster => {
      const byFaction = casters.get(name) ?? casters.set(name, new Map()).get(name)!;
      if (!byFaction.has(faction)) byFaction.set(faction, shotCaster(snapshot, { shape, mask, faction }));
      return byFaction.get(faction)!;
    };
    this.#rests.clear();
    for (const [key, volley] of this.#table.entries()) {
      try {
        if (volley.numbers.length === 0) this.#table.set(key, undefined);
        else if (volley.until <= tick) this.#expire(key, volley, commands);
        else if (volley.since <= tick) {
          const definition = loaded(this.find(volley.projectile), volley);
          this.#move(key, volley, definition, casterFor(definition, volley.faction), commands);
        }
      } catch (error) {
        const message = `The shots of ${show(key)} were removed. ${(error as Error).message}`;
        this.rule.fail(new Error(message, { cause: error }));
        this.#table.set(key, undefined);
      }
    }
    return commands;
  }

  /** After a tick's hits: ends the shots that got through their targets to a wall. */
  land(): Command[] {
    const walls = [...this.#rests].flatMap(([id, { wall }]) => (wall ? this.#end(id, 'wall', wall) : []));
    this.#rests.clear();
    return walls;
  }

  /** Their target's life is over, and another has begun under that id. */
  loseTarget(key: string): Command[] {
    const volley = this.#table.get(key);
    if (volley) this.#table.set(key, { ...volley, target: undefined });
    return [];
  }

  strike(id: string, hit: EventOf<'hit' | 'hitBlocked'>): Command[] {
    const found = this.#locate(id);
    if (!found) return [];
    const { key, volley, place } = found;
    const definition = loaded(this.find(volley.projectile), volley);
    const reason = hit.kind === 'hitBlocked' ? hit.reason : undefined;
    if (reason !== undefined && definition.reflectedBy?.includes(reason)) return this.#reflect(found, hit);
    const number = volley.numbers[place]!;
    const { targets = [], struck = 0 } = volley.passages?.[number] ?? {};
    const isFree = reason === 'invulnerable';
    if (!isFree && struck >= (definition.pierce ?? 0)) return this.#end(id, 'hit', hit.point);
    const passage = { targets: [...targets, hit.target], struck: struck + Number(!isFree) };
    this.#table.set(key, { ...volley, passages: { ...volley.passages, [number]: passage } });
    return (isFree && this.#rests.get(id)?.hits.splice(0, 1)) || [];
  }

  /** A volley has one side and one lifetime, so the shot leaves it for another, and has a new id. */
  #reflect({ key, volley, place }: Shot, hit: EventOf<'hit' | 'hitBlocked'>): Command[] {
    const { snapshot, tick } = this.rule;
    const { dimensions } = snapshot;
    const velocity = volley.velocities.slice(place * dimensions, (place + 1) * dimensions) as unknown as Vec;
    this.#table.set(key, without(volley, [place], dimensions));
    return this.launch(this.find(volley.projectile), {
      ...volley,
      source: hit.target,
      target: volley.sources[place],
      faction: snapshot.recall(hit.target)?.faction,
      position: hit.point,
      directions: [vec.scale(velocity, -1)],
      since: tick + 1,
    });
  }

  #locate(id: string): Shot | undefined {
    const [key, number] = splitId(id);
    const volley = this.#table.get(key);
    const place = volley?.numbers.indexOf(number) ?? -1;
    return place < 0 ? undefined : { key, volley: volley!, place };
  }

  #end(id: string, reason: ProjectileEnd['reason'], position: Vec): Command[] {
    const found = this.#locate(id);
    if (!found) return [];
    const { key, volley, place } = found;
    this.#table.set(key, without(volley, [place], this.rule.snapshot.dimensions));
    return [ending(found, reason, position)];
  }

  #openVolley(likeness: Likeness): [key: string, volley: Volley] {
    const counter = this.rule.state(lastVolley);
    const last = counter.get();
    for (let serial = last; serial > last - LOOK_BACK; serial--) {
      const key = `${likeness.projectile}#${serial}`;
      const volley = this.#table.get(key);
      if (volley && volley.launched < MOST_IN_A_VOLLEY && areAlike(volley, likeness)) return [key, volley];
    }
    counter.set(last + 1);
    const columns = { numbers: [], sources: [], positions: [], velocities: [] };
    return [`${likeness.projectile}#${last + 1}`, { ...likeness, launched: 0, ...columns }];
  }

  #expire(key: string, volley: Volley, commands: Command[]): void {
    const { snapshot, tick } = this.rule;
    const places = volley.numbers.map((_, place) => place);
    for (const place of places)
      commands.push(ending({ key, volley, place }, 'expired', positionOf(volley, place, tick, snapshot)));
    this.#table.set(key, without(volley, places, snapshot.dimensions));
  }

  #move(key: string, stored: Volley, definition: Projectile, cast: ShotCaster, commands: Command[]): void {
    const { snapshot, tick } = this.rule;
    const { dimensions, tickRate } = snapshot;
    let volley = steers(snapshot, definition, stored.target !== undefined)
      ? steered(snapshot, stored, definition)
      : stored;
    const { positions, velocities, sources } = thawed(volley);
    const seconds = (tick - volley.since) / tickRate;
    const position = [0.5, 0.5, 0.5, 0.5].slice(0, dimensions);
    const travel = [...position];
    const move = { position, travel } as unknown as Move;
    const stopped: number[] = [];
    for (let place = 0, at = 0; place < sources.length; place++) {
      for (let axis = 0; axis < dimensions; axis++, at++) {
        position[axis] = positions[at]! + velocities[at]! * seconds;
        travel[axis] = velocities[at]! / tickRate;
      }
      const path = cast(move.position, move.travel, sources[place]);
      if (path && this.#meet({ key, volley, place }, definition, move, path, commands)) stopped.push(place);
    }
    if (stopped.length > 0) volley = without(volley, stopped, dimensions);
    if (volley !== stored) this.#table.set(key, volley);
  }

  /** Lands a shot's first hits. Returns whether it has ended instead, at a wall. */
  #meet(shot: Shot, definition: Projectile, move: Move, path: ShotPath, commands: Command[]): boolean {
    const { volley, place } = shot;
    const { targets, struck = 0 } = volley.passages?.[volley.numbers[place]!] ?? {};
    const wall = path.wall === undefined ? undefined : pointOn(move, path.wall);
    const contacts = path.contacts.filter(({ target }) => !targets?.includes(target));
    if (contacts.length === 0) return !!wall && commands.push(ending(shot, 'wall', wall)) > 0;
    const hits = contacts.map((contact) => hitOn(this.rule.snapshot, shot, definition, move, contact));
    commands.push(...hits.splice(0, (definition.pierce ?? 0) + 1 - struck));
    if (wall || hits.length > 0) this.#rests.set(idOf(shot), { hits, wall });
    return false;
  }
}

/** A volley with the velocities that homing and gravity give it for this tick's move. */
function steered(snapshot: Snapshot, volley: Volley, definition: Projectile): Volley {
  const { dimensions, tick } = snapshot;
  const steer = steering(snapshot, definition, volley.target, 1);
  const positions: number[] = [];
  const velocities: number[] = [];
  for (let place = 0; place < volley.numbers.length; place++) {
    const position = positionOf(volley, place, tick, snapshot);
    const velocity = position.map((_, axis) => volley.velocities[place * dimensions + axis]!) as unknown as Vec;
    positions.push(...position);
    velocities.push(...steer(position, velocity));
  }
  return { ...volley, since: tick, positions, velocities };
}

function hitOn(snapshot: Snapshot, shot: Shot, definition: Projectile, move: Move, contact: ShotContact): Command {
  const { target, hurtbox, multiplier, point, at } = contact;
  const { damage = 0, damageType = 'physical', tags = [], priority, data } = definition;
  const [source, owner] = [shot.volley.sources[shot.place]!, idOf(shot)];
  const { position, facing } = snapshot.get(target)!;
  const direction = towards(pointOn(move, at), position) ?? vec.scale(facing, -1);
  const attack = { damage: damage * multiplier, damageType, tags, priority, data };
  return cmd.hit({ source, target, owner, hitbox: `${owner}/0`, hurtbox, point, direction, attack });
}
