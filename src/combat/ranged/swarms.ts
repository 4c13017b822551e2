/**
 * Flies the shots that are rows and not entities. They move just after the bodies do, and meet targets where those then
 * stand. A shot lands as many hits at once as its `pierce` allows, and one more for each that it passes for nothing.
 */
import { vec, type Vec } from '../../geometry';
import { show } from '../../parsers';
import type { RuleContext } from '../../streams';
import { cmd, shotCaster, ticksFor } from '../../world';
import type { Command, EventOf, ShotCaster, ShotContact, ShotPath, Snapshot } from '../../world';
import { towards } from '../directions';
import { steering, steers } from './flight';
import { lifetimeOf, loaded, type Loaded } from './loadout';
import { projectileEnd, type ProjectileDefinition, type ProjectileEnd } from './projectile';
import type { Salvo } from './salvo';
import { VolleyStore, type LiveVolley } from './volley-store';
import { MOST_IN_A_VOLLEY, positionOf, shotId, splitId, velocityOf } from './volleys';

/** One shot, by its place in its volley's columns. */
interface Shot {
  readonly live: LiveVolley;
  readonly place: number;
}

interface Move {
  readonly position: Vec;
  readonly travel: Vec;
}

/** What is left of a shot's move while its hits are being judged. */
interface Rest {
  readonly hits: Command[];
  readonly wall: Vec | undefined;
}

/** By shot. It lasts for one tick, and must outlast a restart of the rule, which any hook that throws brings about. */
const rests = /* @__PURE__ */ new WeakMap<RuleContext, Map<string, Rest>>();

const idOf = ({ live, place }: Shot): string => shotId(live.key, place);
const pointOn = ({ position, travel }: Move, share: number): Vec =>
  position.map((part, axis) => part + travel[axis]! * share) as unknown as Vec;

function ending(shot: Shot, reason: ProjectileEnd['reason'], position: Vec): Command {
  const { projectile, sources } = shot.live.volley;
  return cmd.emit(projectileEnd, { entity: idOf(shot), projectile, source: sources[shot.place]!, reason, position });
}

function hitOn(snapshot: Snapshot, shot: Shot, definition: Loaded, move: Move, contact: ShotContact): Command {
  const { target, hurtbox, multiplier, point, at } = contact;
  const { damage = 0, damageType = 'physical', tags = [], priority, data } = definition;
  const [source, owner] = [shot.live.volley.sources[shot.place]!, idOf(shot)];
  const { position, facing } = snapshot.get(target)!;
  const direction = towards(pointOn(move, at), position) ?? vec.scale(facing, -1);
  const attack = { damage: damage * multiplier, damageType, tags, priority, data };
  return cmd.hit({ source, target, owner, hitbox: `${owner}/0`, hurtbox, point, direction, attack });
}

/** Gives a volley the velocities that homing and gravity make for this tick's move. */
function steer(snapshot: Snapshot, { volley, places }: LiveVolley, definition: Loaded): void {
  const { dimensions, tick } = snapshot;
  const steered = steering(snapshot, definition, volley.target, 1);
  for (const place of places) {
    const position = positionOf(volley, place, tick, snapshot);
    const velocity = steered(position, velocityOf(volley, place, snapshot));
    for (let axis = 0; axis < dimensions; axis++) {
      volley.positions[place * dimensions + axis] = position[axis]!;
      volley.velocities[place * dimensions + axis] = velocity[axis]!;
    }
  }
  volley.since = tick;
}

export class Swarms {
  readonly #store: VolleyStore;
  readonly #rests: Map<string, Rest>;

  constructor(
    private readonly rule: RuleContext,
    private readonly find: (name: string) => ProjectileDefinition,
  ) {
    this.#store = new VolleyStore(rule);
    this.#rests = rests.get(rule) ?? new Map();
    rests.set(rule, this.#rests);
  }

  launch(definition: ProjectileDefinition, salvo: Salvo): Command[] {
    const { source, faction, values, stats, since, position, directions } = salvo;
    const shot = loaded(definition, salvo);
    const until = this.rule.tick + ticksFor(lifetimeOf(shot), this.rule.snapshot.tickRate);
    const target = shot.homing ? salvo.target : undefined;
    for (let done = 0; done < directions.length;) {
      const live = this.#store.open({ projectile: shot.name, faction, target, values, stats, since, until });
      const { sources, positions, velocities } = live.volley;
      while (done < directions.length && sources.length < MOST_IN_A_VOLLEY) {
        const velocity = vec.scale(vec.normalize(directions[done++]!), shot.speed);
        sources.push(source);
        for (let axis = 0; axis < velocity.length; axis++) {
          positions.push(position[axis]!);
          velocities.push(velocity[axis]!);
        }
      }
      this.#store.write(live);
    }
    return [];
  }

  /** Moves every shot. One that cannot be flown, as when it has left the numbers that a world can hold, is reported. */
  fly(): Command[] {
    const { snapshot, tick } = this.rule;
    const commands: Command[] = [];
    const casters = new Map<string, Map<string | undefined, ShotCaster>>();
    const casterFor = ({ name, shape, mask }: Loaded, faction: string | undefined): ShotCaster => {
      const byFaction = casters.get(name) ?? casters.set(name, new Map()).get(name)!;
      if (!byFaction.has(faction)) byFaction.set(faction, shotCaster(snapshot, { shape, mask, faction }));
      return byFaction.get(faction)!;
    };
    this.#rests.clear();
    for (const live of this.#store.live.values()) {
      const { volley } = live;
      try {
        if (live.places.length === 0) this.#store.forget(live);
        else if (volley.since <= tick) {
          const definition = this.#definitionOf(live);
          this.#move(live, definition, casterFor(definition, volley.faction), commands);
        }
      } catch (error) {
        const message = `The shots of ${show(live.key)} were removed. ${(error as Error).message}`;
        this.rule.fail(new Error(message, { cause: error }));
        this.#store.forget(live);
      }
    }
    return commands;
  }

  /** Just before a move: ends the shots whose time is up. */
  expire(): Command[] {
    const { snapshot, tick } = this.rule;
    const commands: Command[] = [];
    for (const live of this.#store.live.values()) {
      const { volley, places } = live;
      if (volley.until > tick || places.length === 0) continue;
      this.#store.end(live, places);
      for (const place of places)
        commands.push(ending({ live, place }, 'expired', positionOf(volley, place, tick, snapshot)));
    }
    return commands;
  }

  /** After a tick's hits: ends the shots that got through their targets to a wall. */
  land(): Command[] {
    const walls = [...this.#rests].flatMap(([id, { wall }]) => {
      const shot = this.#locate(id);
      return shot && wall ? this.#end(shot, 'wall', wall) : [];
    });
    this.#rests.clear();
    return walls;
  }

  /** Their target's life is over, and another has begun under that id. */
  loseTarget(key: string): Command[] {
    const live = this.#store.live.get(key);
    if (!live) return [];
    live.volley.target = undefined;
    this.#store.write(live);
    return [];
  }

  strike(id: string, hit: EventOf<'hit' | 'hitBlocked'>): Command[] {
    const shot = this.#locate(id);
    if (!shot) return [];
    const { live, place } = shot;
    const { pierce = 0, reflectedBy } = this.#definitionOf(live);
    if (hit.kind === 'hitBlocked' && reflectedBy?.includes(hit.reason)) return this.#reflect(shot, hit);
    const { targets = [], struck = 0 } = live.fates.passages?.[place] ?? {};
    const isFree = hit.kind === 'hitBlocked' && hit.reason === 'invulnerable';
    if (!isFree && struck >= pierce) return [this.#end(shot, 'hit', hit.point)];
    this.#store.pass(live, place, { targets: [...targets, hit.target], struck: struck + Number(!isFree) });
    return (isFree && this.#rests.get(id)?.hits.splice(0, 1)) || [];
  }

  /** A volley has one side and one lifetime, so the shot leaves it for another, and has a new id. */
  #reflect({ live, place }: Shot, hit: EventOf<'hit' | 'hitBlocked'>): Command[] {
    const { snapshot, tick } = this.rule;
    const { volley } = live;
    this.#store.end(live, [place]);
    return this.launch(this.find(volley.projectile), {
      ...volley,
      source: hit.target,
      target: volley.sources[place],
      faction: snapshot.recall(hit.target)?.faction,
      position: hit.point,
      directions: [vec.scale(velocityOf(volley, place, snapshot), -1)],
      since: tick + 1,
    });
  }

  #definitionOf({ volley }: LiveVolley): Loaded {
    return loaded(this.find(volley.projectile), volley);
  }

  #locate(id: string): Shot | undefined {
    const [key, place] = splitId(id);
    const live = this.#store.live.get(key);
    return live?.places.includes(place) ? { live, place } : undefined;
  }

  #end(shot: Shot, reason: ProjectileEnd['reason'], position: Vec): Command {
    this.#store.end(shot.live, [shot.place]);
    return ending(shot, reason, position);
  }

  #move(live: LiveVolley, definition: Loaded, cast: ShotCaster, commands: Command[]): void {
    const { snapshot, tick } = this.rule;
    const { dimensions, tickRate } = snapshot;
    const { volley, places } = live;
    if (steers(snapshot, definition, volley.target !== undefined)) {
      steer(snapshot, live, definition);
      this.#store.write(live);
    }
    const { positions, velocities, sources } = volley;
    const seconds = (tick - volley.since) / tickRate;
    const step = 1 / tickRate;
    const position = [0.5, 0.5, 0.5, 0.5].slice(0, dimensions);
    const travel = position.slice();
    const move = { position, travel } as unknown as Move;
    for (const place of places) {
      for (let axis = 0, at = place * dimensions; axis < dimensions; axis++, at++) {
        position[axis] = positions[at]! + velocities[at]! * seconds;
        travel[axis] = velocities[at]! * step;
      }
      const path = cast(move.position, move.travel, sources[place]);
      if (path) commands.push(...this.#meet({ live, place }, definition, move, path));
    }
  }

  /** Lands a shot's first hits, or with none ends it at its wall. */
  #meet(shot: Shot, definition: Loaded, move: Move, path: ShotPath): Command[] {
    const wall = path.wall === undefined ? undefined : pointOn(move, path.wall);
    const { targets, struck = 0 } = shot.live.fates.passages?.[shot.place] ?? {};
    const contacts = path.contacts.filter(({ target }) => !targets?.includes(target));
    if (contacts.length === 0) return wall ? [this.#end(shot, 'wall', wall)] : [];
    const hits = contacts.map((contact) => hitOn(this.rule.snapshot, shot, definition, move, contact));
    const first = hits.splice(0, (definition.pierce ?? 0) + 1 - struck);
    if (wall || hits.length > 0) this.#rests.set(idOf(shot), { hits, wall });
    return first;
  }
}
