/** Brings each entity the events that its next turn will need. */
import { catchError, ignoreElements, merge, tap, type Observable } from 'rxjs';
import type { Json } from '../parsers';
import type { RuleContext, TableStore } from '../streams';
import { defineTable } from '../world';
import type { StreamSelector } from './node';
import { eventAsJson } from './nodes/events';
import { Router } from './own-streams';
import type { Member, Scheduler } from './scheduler';

export class Inbox {
  /** What a game's pipes threw. To report it ends the subscription, and so must wait until the turns are over. */
  readonly errors: unknown[] = [];
  /** Events that come after a tick's turns wait here for the next, since a restore may come between. */
  readonly #late: TableStore<Readonly<Record<string, Json>>>;
  #lastOpened: number;

  constructor(
    private readonly rule: RuleContext,
    private readonly scheduler: Scheduler,
  ) {
    this.#late = rule.table(defineTable(`${rule.name}/heard`, { perEntity: true }));
    this.#lastOpened = rule.tick;
  }

  /** Listens for as long as it is subscribed to. */
  listen(streams: ReadonlyMap<string, StreamSelector>): Observable<never> {
    const { rule, scheduler } = this;
    const router = new Router(rule, scheduler);
    const deliveries = [...streams].map(([path, select]) =>
      select(router.me, rule).pipe(
        tap((event) => {
          if (router.current) return this.#deliver(router.current, path, event);
          for (const member of scheduler.all()) if (scheduler.follower(member.id)) this.#deliver(member, path, event);
        }),
        catchError((error: unknown, again) => {
          if (!this.#isEarly) throw error;
          this.errors.push(error);
          return again;
        }),
      ),
    );
    const arrivals = rule.moveEnd$.pipe(
      tap(({ entity, reason, tick }) => {
        const member = reason === 'arrived' && scheduler.find(entity);
        if (member) member.arrivedOn = tick;
      }),
    );
    const clipEnds = rule.animationEvent$.pipe(
      tap(({ entity, type, reason, clip, tick }) => {
        const member = type === 'end' && reason === 'finished' && scheduler.find(entity);
        if (!member) return;
        member.finished = clip;
        member.finishedOn = tick;
      }),
    );
    const ledges = rule.ledge$.pipe(
      tap(({ entity, tick }) => {
        const member = scheduler.find(entity);
        if (!member) return;
        member.ledgeOn = tick;
        scheduler.wakeBy(member, 0);
      }),
    );
    return merge(ledges, arrivals, clipEnds, ...deliveries).pipe(ignoreElements());
  }

  /** Hands out what has been waiting. Call it just before a tick's turns. */
  open(): void {
    this.#lastOpened = this.rule.tick;
    for (const [id, events] of this.#late.entries()) {
      this.#late.set(id, undefined);
      const member = this.scheduler.follower(id);
      for (const path in events)
        if (member && !member.heard?.has(path)) this.scheduler.tell(member, path, events[path]);
    }
  }

  get #isEarly(): boolean {
    return this.rule.tick > this.#lastOpened;
  }

  #deliver(member: Member, path: string, event: unknown): void {
    if (this.#isEarly) this.scheduler.tell(member, path, event ?? null);
    else this.#late.set(member.id, { ...this.#late.get(member.id), [path]: eventAsJson(event) });
  }
}
