/**
 * Runs one behaviour for all the entities that follow it.
 *
 * The outcome is that of giving every entity a turn on every `act$`, in order of id. But a turn that changed nothing
 * would change nothing again, so an entity sleeps until it changes, hears an event or reaches a deadline; or, if its
 * turn read something that may change at any time, such as a position, until the next tick.
 */
import { merge, Observable, type Subscriber } from 'rxjs';
import { show } from '../parsers';
import type { RuleContext, TableStore } from '../streams';
import { cmd, defineEvent, type Command, type Commands, type EventFields } from '../world';
import type { Guide } from './guide';
import { Inbox } from './inbox';
import type { Step, StreamSelector } from './node';
import { branchOf, minds, type Mind, type Progress } from './progress';
import { Scheduler, type Member } from './scheduler';
import { keepNotes, tracing } from './trace';
import { Turn } from './turn';

const changed = /* @__PURE__ */ defineEvent<EventFields['behavior']>('behavior');

/** A behaviour, compiled. Its root never ends. */
export interface Program {
  readonly name: string;
  readonly root: Step;
  readonly streams: ReadonlyMap<string, StreamSelector>;
}

class Runner {
  readonly scheduler: Scheduler;
  readonly inbox: Inbox;
  readonly #minds: TableStore<Mind>;
  /** What the sleepers believe of the static solids. */
  readonly #digests = new Map<Guide, number>();
  #firstWithoutSpeed: string | undefined;
  #tracedSince = tracing.epoch;

  constructor(
    private readonly program: Program,
    private readonly rule: RuleContext,
    private readonly out: Subscriber<Commands>,
  ) {
    this.scheduler = new Scheduler(rule, program.name);
    this.inbox = new Inbox(rule, this.scheduler);
    this.#minds = rule.table(minds);
  }

  /** Gives a turn to those that need one. One that throws loses its turn, and costs nobody else theirs. */
  act(): void {
    this.inbox.open();
    const turn = new Turn(this.rule.snapshot);
    const { errors } = this.inbox;
    for (const [guide, digest] of this.#digests) {
      if (turn.watch(guide) !== digest) for (const member of this.scheduler.all()) this.scheduler.wakeBy(member, 0);
    }
    if (this.#tracedSince !== tracing.epoch)
      for (const member of this.scheduler.all()) this.scheduler.wakeBy(member, 0);
    this.#tracedSince = tracing.epoch;
    for (const member of this.scheduler.takeDue()) {
      try {
        if (!this.#take(turn, member)) this.scheduler.remove(member);
      } catch (error) {
        errors.push(error);
      }
      member.heard = undefined;
    }
    for (const [guide, digest] of turn.digests) this.#digests.set(guide, digest);
    if (turn.lacksSpeed !== undefined) this.#warnOfSpeed(turn.lacksSpeed);
    if (errors.length > 0) this.out.error(errors[0]);
  }

  /** Dying or despawning has stopped what the entity was doing. If it comes back, it starts afresh. */
  bury(id: string): void {
    const mind = this.#minds.get(id);
    if (mind?.behavior === this.program.name) this.#commit(id, mind, undefined, []);
    const member = this.scheduler.find(id);
    if (member) member.mind = undefined;
  }

  /** It names only the first such entity, so that a whole army of them is one warning. */
  #warnOfSpeed(id: string): void {
    const complaint = `The behaviour ${show(this.program.name)} moves ${show((this.#firstWithoutSpeed ??= id))}, which has no speed.`;
    this.rule.warn('noSpeed', `${complaint} Give the entity a speed, or give one in the node's options.`);
  }

  /** Returns whether it is still a member. */
  #take(turn: Turn, member: Member): boolean {
    const { name, root } = this.program;
    const isCurrent = !member.entity;
    const entity = this.scheduler.entityOf(member);
    // Another behaviour that has taken it over does the stopping, so that this comes before its own first commands.
    if (!entity || (entity.behavior ?? name) !== name) return false;
    if (member.mind === undefined) member.mind = this.#minds.get(member.id) ?? null;
    const before = member.mind ?? undefined;
    turn.begin(member, entity, isCurrent);

    const isActive = entity.alive && entity.behavior === name;
    const own = isActive && before?.behavior === name ? before : undefined;
    if (!own) turn.stop(before?.progress);
    let mind = own;
    if (isActive) {
      turn.memory = own?.memory;
      const progress = root(turn, own?.progress) as Progress;
      if (turn.trace) keepNotes(turn.world, member.id, turn.trace.finish(progress.node !== 'between'));
      if (progress !== own?.progress || turn.memory !== own.memory)
        mind = { behavior: name, progress, memory: turn.memory };
    }

    // A turn that read an event says nothing about the next, which will have none.
    const isQuiet = mind === before && turn.commands.length === 0;
    const isMember = entity.behavior === name;
    if (isMember) this.scheduler.wakeBy(member, isQuiet && !member.heard ? turn.wakeAt : 0);
    if (!isQuiet) this.#commit(member.id, before, mind, turn.commands);
    // The table's copy is kept, so that the original is collected while that is still cheap.
    if (mind !== before) member.mind = this.#minds.get(member.id) ?? null;
    return isMember;
  }

  #commit(entity: string, before: Mind | undefined, mind: Mind | undefined, commands: Command[]): void {
    if (mind !== before) this.#minds.set(entity, mind);
    // On its own, since one bad command costs all those that it is emitted with.
    const state = branchOf(mind?.progress);
    const previous = branchOf(before?.progress);
    if (state !== previous) this.out.next(cmd.emit(changed, { entity, state, previous }));
    if (commands.length > 0) this.out.next(commands);
  }
}

export function run(program: Program, rule: RuleContext): Observable<Commands> {
  return new Observable((out) => {
    const runner = new Runner(program, rule, out);
    out.add(runner.inbox.listen(program.streams).subscribe({ error: (error) => out.error(error) }));
    out.add(merge(rule.death$, rule.despawn$).subscribe(({ entity }) => runner.bury(entity)));
    out.add(rule.act$.subscribe(() => runner.act()));
  });
}
