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
  /** Its row, or `null` for none. Unset until it has been read. */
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

/** Puts a few among many that are sorted by id. It searches, since comparing every id is what makes a sort slow. */
function merged(members: readonly Member[], joiners: Member[]): Member[] {
  const all: Member[] = [];
  let copied = 0;
  for (const joiner of joiners.sort((a, b) => (a.id < b.id ? -1 : 1))) {
    let [low, high] = [copied, members.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (members[middle]!.id < joiner.id) low = middle + 1;
      else high = middle;
    }
    while (copied < low) all.push(members[copied++]!);
    all.push(joiner);
  }
  return all.concat(members.slice(copied));
}

export class Roster {
  readonly #byId = new Map<string, Member>();
  readonly #filter: { readonly behavior: string };
  #members: Member[] = [];
  /** Not yet among `#members`. */
  #joiners: Member[] = [];
  #snapshot: Snapshot;

  constructor(
    private readonly rule: RuleContext,
    readonly behavior: string,
  ) {
    this.#filter = { behavior };
    this.#snapshot = rule.snapshot;
    for (const id of rule.snapshot.ids(this.#filter)) this.#wake(id);
    // One that lost its behaviour late in the last tick has yet to be stopped.
    for (const [id, mind] of rule.table(minds).entries()) if (mind.behavior === behavior) this.#wake(id);
  }

  /** For an entity that has changed. */
  #wake(id: string): void {
    let member = this.#byId.get(id);
    if (!member) {
      this.#byId.set(id, (member = new Member(id)));
      this.#joiners.push(member);
    }
    member.entity = undefined;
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
    if (this.#joiners.length > 0) this.#members = merged(this.#members, this.#joiners);
    this.#joiners = [];
    return this.#members;
  }

  /** @param leavers - By id. */
  remove(leavers: readonly Member[]): void {
    if (leavers.length === 0) return;
    for (const { id } of leavers) this.#byId.delete(id);
    let next = 0;
    this.#members = this.#members.filter((member) => {
      if (member !== leavers[next]) return true;
      next++;
      return false;
    });
  }

  #catchUp(): void {
    const { snapshot } = this.rule;
    if (snapshot === this.#snapshot) return;
    for (const id of snapshot.changedSince(this.#snapshot, this.#filter)) this.#wake(id);
    this.#snapshot = snapshot;
  }
}
