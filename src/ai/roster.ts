/**
 * The entities that one behaviour must look after, and when each next needs a turn. It is a cache of the snapshot:
 * a new one gives everybody a turn, and a turn that was not needed does nothing.
 */
import type { RuleContext } from '../streams';
import type { Entity, Snapshot } from '../world';
import { minds, type Mind } from './progress';

export class Member {
  /** The tick of its next turn, unless something wakes it sooner. */
  wakeAt = 0;
  /** Unset when it may have changed. Its vectors and its clip's time are out of date. */
  entity: Entity | undefined;
  /** Its row, or `null` for none. Unset when it may have changed. */
  mind: Mind | null | undefined;
  /** This tick's events, by the path of the node that listens. */
  heard: Map<string, unknown> | undefined;
  /** The last ticks on which it arrived somewhere, and on which it played `finished` to the end. */
  arrivedOn = -1;
  finishedOn = -1;
  finished = '';

  constructor(readonly id: string) {}

  hear(path: string, event: unknown): void {
    (this.heard ??= new Map()).set(path, event);
    this.wakeAt = 0;
  }
}

export class Roster {
  readonly #byId = new Map<string, Member>();
  readonly #filter: { readonly behavior: string };
  #members: Member[] = [];
  #hasJoiners = false;
  #snapshot: Snapshot;

  constructor(
    private readonly rule: RuleContext,
    readonly behavior: string,
  ) {
    this.#filter = { behavior };
    this.#snapshot = rule.snapshot;
    for (const id of rule.snapshot.ids(this.#filter)) this.refresh(id);
    // One that lost its behaviour late in the last tick has yet to be stopped.
    for (const [id, mind] of rule.table(minds).entries()) if (mind.behavior === behavior) this.refresh(id);
  }

  /** Forgets what is known of an entity, and gives it a turn. */
  refresh(id: string): void {
    let member = this.#byId.get(id);
    if (!member) {
      this.#byId.set(id, (member = new Member(id)));
      this.#members.push(member);
      this.#hasJoiners = true;
    }
    member.entity = member.mind = undefined;
    member.wakeAt = 0;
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

  /** Every member, by id. */
  all(): readonly Member[] {
    this.#catchUp();
    if (this.#hasJoiners) this.#members.sort((a, b) => (a.id < b.id ? -1 : 1));
    this.#hasJoiners = false;
    return this.#members;
  }

  remove(leavers: ReadonlySet<Member>): void {
    if (leavers.size === 0) return;
    for (const { id } of leavers) this.#byId.delete(id);
    this.#members = this.#members.filter((member) => !leavers.has(member));
  }

  #catchUp(): void {
    const { snapshot } = this.rule;
    if (snapshot === this.#snapshot) return;
    for (const id of snapshot.changedSince(this.#snapshot, this.#filter)) this.refresh(id);
    this.#snapshot = snapshot;
  }
}
