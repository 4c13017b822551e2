/**
 * One entity's turn: what the nodes read and write, and the context that a game's functions see. It notes what they
 * read, and so knows the first tick on which another turn could come out differently.
 */
import { interruptAbility } from '../combat';
import type { Vec } from '../geometry';
import { cmd, ifPossible, ticksFor, type Command, type Entity, type Health, type Snapshot } from '../world';
import type { BehaviorContext, Place } from './context';
import type { Guide } from './guide';
import type { Memory, Progress, ProgressOf } from './progress';
import type { Member } from './scheduler';
import { Trace, tracing } from './trace';

const UNHURTABLE: Health = /* @__PURE__ */ Object.freeze({ current: Infinity, max: Infinity });

export function isSamePlace(a: Place, b: Place): boolean {
  return typeof a === 'object' && typeof b === 'object' && a && b ? a.every((part, i) => part === b[i]) : a === b;
}

export class Turn implements BehaviorContext {
  readonly tick: number;
  member!: Member;
  /** Its vectors and its clip's time may be out of date, so reading it never costs a turn on the next tick. */
  entity!: Entity;
  memory: Memory | undefined;
  event: unknown;
  commands: Command[] = [];
  wakeAt = Infinity;
  /** The first entity of this tick that was sent somewhere without a speed. */
  lacksSpeed: string | undefined;
  /** For what cannot change before a known deadline. Reading `snapshot` instead asks for a turn on the next tick. */
  readonly world: Snapshot;
  /** The digests that this tick's turns have read. */
  readonly digests = new Map<Guide, number>();
  /** Only while a debugging tool listens. */
  trace: Trace | undefined;
  #self: Entity | undefined;

  /** One serves every entity of a tick, so that a turn in which nothing happens allocates nothing. */
  constructor(snapshot: Snapshot) {
    this.world = snapshot;
    this.tick = snapshot.tick;
  }

  begin(member: Member, entity: Entity, isCurrent: boolean): void {
    this.member = member;
    this.entity = entity;
    this.#self = isCurrent ? entity : undefined;
    this.memory = this.event = undefined;
    this.wakeAt = Infinity;
    this.trace = tracing.listeners > 0 ? new Trace() : undefined;
    if (this.commands.length > 0) this.commands = [];
  }

  get id(): string {
    return this.member.id;
  }

  get target(): string | null {
    if (this.entity.target === null) this.trace?.lacksTarget();
    return this.entity.target;
  }

  get health(): Health {
    return this.entity.health ?? UNHURTABLE;
  }

  get data(): unknown {
    return this.entity.data;
  }

  get home(): Vec {
    return this.entity.home;
  }

  hasTag(tag: string): boolean {
    // A clip's windows open and close with no change to its entity.
    return this.entity.clip?.definition.windows ? this.snapshot.hasTag(this.id, tag) : this.entity.tags.includes(tag);
  }

  get snapshot(): Snapshot {
    this.wakeAt = 0;
    return this.world;
  }

  get self(): Entity {
    const { snapshot } = this;
    return (this.#self ??= snapshot.get(this.id)!);
  }

  get position(): Vec {
    return this.self.position;
  }

  distanceTo(place: Place): number {
    return place === null || place === undefined ? Infinity : this.snapshot.distance(this.id, place);
  }

  random(...keys: readonly (string | number)[]): number {
    return this.snapshot.random('behavior', this.id, ...keys);
  }

  /** Where a place is now, if anywhere. */
  locate(place: Place): Vec | undefined {
    return typeof place === 'string' ? this.snapshot.get(place)?.position : (place ?? undefined);
  }

  /** The tick that is `seconds` after another, by default this one. */
  after(seconds: number, tick = this.tick): number {
    return tick + ticksFor(seconds, this.world.tickRate);
  }

  /** Whether a deadline has come. If not, the entity gets a turn when it does. */
  isDue(deadline: number): boolean {
    if (deadline <= this.tick) return true;
    if (deadline < this.wakeAt) this.wakeAt = deadline;
    return false;
  }

  /** The digest of the static solids. Whenever it changes, every entity of the behaviour gets a turn. */
  watch(guide: Guide): number {
    let digest = this.digests.get(guide);
    if (digest === undefined) this.digests.set(guide, (digest = guide.digest(this.world)));
    return digest;
  }

  remember(path: string, value: number): void {
    if (this.memory?.[path] !== value) this.memory = { ...this.memory, [path]: value };
  }

  /** A node's own progress. Any other was saved by another version of the behaviour, and is stopped. */
  resume<Kind extends Progress['node']>(kind: Kind, progress: Progress | undefined): ProgressOf<Kind> | undefined {
    if (progress === undefined || progress.node === kind) return progress as ProgressOf<Kind> | undefined;
    this.stop(progress);
    return undefined;
  }

  /**
   * Stops what a node had started, unless something else has since taken its place.
   * @param at - Where among the turn's commands, so that a branch stops before the one that interrupts it starts.
   */
  stop(progress: Progress | null | undefined, at = this.commands.length): void {
    if (!progress) return;
    const { id, destination, clip, lockedOn } = this.entity;
    if (progress.node === 'move') {
      if (progress.since === this.tick || isSamePlace(destination, progress.to))
        this.commands.splice(at, 0, ifPossible(cmd.halt(id)));
    } else if (progress.node === 'play') {
      if (progress.since === this.tick || clip?.name === progress.clip)
        this.commands.splice(at, 0, ifPossible(cmd.stop(id)));
    } else if (progress.node === 'lockOn') {
      if (progress.since === this.tick || lockedOn === progress.target)
        this.commands.splice(at, 0, ifPossible(cmd.lockOn(id, null)));
    } else if (progress.node === 'use') {
      this.commands.splice(at, 0, interruptAbility(id));
    } else if (progress.node === 'parallel') {
      for (const child of progress.children) this.stop(child, at);
    } else if ('child' in progress) {
      this.stop(progress.child, at);
    }
  }
}
