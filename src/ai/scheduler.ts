/**
 * The entities that one behaviour must look after, and when each next needs a turn. It is a cache of the snapshot:
 * a new one gives everybody a turn, and a turn that was not needed does nothing.
 */
import type { RuleContext } from '../streams';
import type { Entity, Snapshot } from '../world';
import { minds, type Mind } from './progress';

export class Member {
  /** Whether it has a turn on the next `act$`. */
  isDue = false;
  /** The tick on which it was last set to wake. */
  alarm = Infinity;
  /** Unset when it may have changed, or has gone to sleep. Its vectors and its clip's time are out of date. */
  entity: Entity | undefined;
  /** Its row, or `null` for none. Unset until it has been read. */
  mind: Mind | null | undefined;
  /** This tick's events, by the path of the node that listens. */
  heard: Map<string, unknown> | undefined;
  /** The last ticks on which it arrived somewhere, and on which it played `finished` to the end. */
  arrivedOn = -1;
  finishedOn = -1;
  finished = '';
  /** The last tick on which `stopAtLedges` held it back. */
  ledgeOn = -1;

  constructor(readonly id: string) {}
}

export class Scheduler {
  readonly #byId = new Map<string, Member>();
  readonly #filter: { readonly behavior: string };
  #due: Member[] = [];
  readonly #alarms = new Map<number, Set<Member>>();
  #snapshot: Snapshot;

  constructor(
    private readonly rule: RuleContext,
    readonly behavior: string,
  ) {
    this.#filter = { behavior };
    this.#snapshot = rule.snapshot;
    for (const id of rule.snapshot.ids(this.#filter)) this.#refresh(id);
    // One that lost its behaviour late in the last tick has yet to be stopped.
    for (const [id, mind] of rule.table(minds).entries()) if (mind.behavior === behavior) this.#refresh(id);
  }

  /** For an entity that has changed. */
  #refresh(id: string): void {
    let member = this.#byId.get(id);
    if (!member) this.#byId.set(id, (member = new Member(id)));
    member.entity = undefined;
    this.#wake(member);
  }

  #wake(member: Member): void {
    if (!member.isDue) this.#due.push(member);
    member.isDue = true;
  }

  /** Gives a member its next turn on this tick at the latest. */
  wakeBy(member: Member, tick: number): void {
    if (tick <= this.rule.tick + 1) return this.#wake(member);
    // Most sleepers are woken by a change, so a view kept for them would only burden the garbage collector.
    member.entity = undefined;
    if (tick === member.alarm) return;
    const sleepers = this.#alarms.get(member.alarm);
    if (sleepers?.delete(member) && sleepers.size === 0) this.#alarms.delete(member.alarm);
    member.alarm = tick;
    if (tick !== Infinity) this.#alarms.set(tick, (this.#alarms.get(tick) ?? new Set<Member>()).add(member));
  }

  /** Hands a member an event for its next turn. */
  tell(member: Member, path: string, event: unknown): void {
    (member.heard ??= new Map()).set(path, event);
    this.#wake(member);
  }

  /** The member with this id, even one that has just left the behaviour. */
  find(id: string): Member | undefined {
    return this.#byId.get(id);
  }

  /** The member with this id, if it follows the behaviour now. */
  follower(id: string): Member | undefined {
    this.#catchUp();
    const member = this.#byId.get(id);
    return member && this.entityOf(member)?.behavior === this.behavior ? member : undefined;
  }

  entityOf(member: Member): Entity | undefined {
    return (member.entity ??= this.#snapshot.get(member.id));
  }

  /** Every member, in no particular order. */
  all(): Iterable<Member> {
    this.#catchUp();
    return this.#byId.values();
  }

  /** Those whose turn it is on this tick, by id. */
  takeDue(): Member[] {
    this.#catchUp();
    for (const member of this.#alarms.get(this.rule.tick) ?? []) this.#wake(member);
    this.#alarms.delete(this.rule.tick);
    const due = this.#due;
    this.#due = [];
    for (const member of due) member.isDue = false;
    return due.sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  remove(member: Member): void {
    this.wakeBy(member, Infinity);
    this.#byId.delete(member.id);
  }

  #catchUp(): void {
    const { snapshot } = this.rule;
    if (snapshot === this.#snapshot) return;
    for (const id of snapshot.changedSince(this.#snapshot, this.#filter)) this.#refresh(id);
    this.#snapshot = snapshot;
  }
}
