import type { Shape } from '../../geometry/shapes';
import type { Dimensions, Vec } from '../../geometry/vector';
import type { Clip } from '../definitions/clip';
import type { BodyKind, Health, ThreatOptions } from '../definitions/entity';
import type { Modifier } from '../definitions/modifier';
import type { Hurtbox } from '../definitions/placement';
import type { Sensor } from '../definitions/sensor';
import { isDead, type EntityRecord } from '../record';
import type { State } from '../state';
import { clipTime, isOpen } from '../timeline';

/** The clip that an entity is playing. */
export interface Playing<D extends Dimensions = Dimensions> {
  readonly name: string;
  /** Seconds into the current cycle. */
  readonly time: number;
  /** Counts this entity's plays, from 1. */
  readonly play: number;
  /** The version that was registered when the play began. */
  readonly definition: Clip<D>;
}

/** An entity as one snapshot has it. See {@link EntityDefinition} for the fields that come from there. */
export interface Entity<D extends Dimensions = Dimensions, Data = unknown> {
  readonly id: string;
  readonly position: Vec<D>;
  readonly velocity: Vec<D>;
  /** A unit vector. */
  readonly facing: Vec<D>;
  readonly shape: Shape<D> | undefined;
  readonly body: BodyKind;
  readonly trigger: boolean;
  readonly layer: string;
  readonly mask: readonly string[] | undefined;
  /** Its own, then those of its modifiers and of its clip's open windows. */
  readonly tags: readonly string[];
  readonly faction: string | undefined;
  readonly health: Health | undefined;
  /** False only when its health is 0. */
  readonly alive: boolean;
  readonly speed: number | undefined;
  readonly home: Vec<D>;
  /** Its own, before any modifier. */
  readonly timeScale: number;
  readonly gravityScale: number;
  readonly sensors: Readonly<Record<string, Sensor<D>>>;
  readonly hearing: boolean;
  readonly hurtboxes: Readonly<Record<string, Hurtbox<D>>> | undefined;
  readonly threat: ThreatOptions | undefined;
  readonly behavior: string | undefined;
  readonly data: Data;
  /** Whom its threat table has it fight. */
  readonly target: string | null;
  readonly clip: Playing<D> | undefined;
  /** Where a `cmd.moveTo` is taking it: a point or an id. */
  readonly destination: Vec<D> | string | undefined;
  /** By key. */
  readonly modifiers: Readonly<Record<string, Modifier<D>>>;
}

export function tagsOf(state: State, { traits, modifiers, play }: EntityRecord): readonly string[] {
  if (modifiers.length === 0 && !play?.clip.windows) return traits.tags;
  const tags = new Set(traits.tags);
  for (const { modifier } of modifiers) modifier.tags?.forEach((tag) => tags.add(tag));
  for (const window of play?.clip.windows ?? []) if (isOpen(window, clipTime(state, play!))) tags.add(window.tag);
  return [...tags];
}

const NO_MODIFIERS = Object.freeze({});

/** A fresh view each time, whose shared parts are frozen, so that no reader can change the snapshot. */
export function entityAt(state: State, slot: number): Entity {
  const record = state.at(slot);
  const { traits, play, modifiers } = record;
  return {
    id: record.id,
    position: state.position.get(slot),
    velocity: state.velocity.get(slot),
    facing: state.facing.get(slot),
    shape: traits.shape,
    body: traits.body,
    trigger: traits.trigger,
    layer: traits.layer,
    mask: traits.mask,
    tags: tagsOf(state, record),
    faction: traits.faction,
    health: record.health,
    alive: !isDead(record),
    speed: traits.speed,
    home: record.home,
    timeScale: traits.timeScale,
    gravityScale: traits.gravityScale,
    sensors: traits.sensors,
    hearing: traits.hearing,
    hurtboxes: traits.hurtboxes,
    threat: traits.threat,
    behavior: traits.behavior,
    data: record.data,
    target: record.aggro?.target ?? null,
    clip: play && { name: play.clip.name, time: clipTime(state, play), play: play.number, definition: play.clip },
    destination: record.order?.to,
    modifiers: modifiers.length === 0 ? NO_MODIFIERS : Object.fromEntries(modifiers.map((m) => [m.key, m.modifier])),
  };
}
