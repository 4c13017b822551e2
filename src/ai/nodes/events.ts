/** Nodes that listen to a stream. */
import { isObservable, map } from 'rxjs';
import { callable, json, mustBe, parseArgument, type Json } from '../../parsers';
import { defineNode, inside, isRunning, type Node, type Outcome, type Site, type StreamSelector } from '../node';
import type { Progress } from '../progress';
import type { Turn } from '../turn';
import { inOrder } from './flow';

/** An event as the snapshot keeps it. */
export function eventAsJson(event: unknown): Json {
  return parseArgument('b.on', 'event', json, event ?? null);
}

/** Checks a selector at once, and what it returns when it is called. */
function selector(where: string, stream: StreamSelector): StreamSelector {
  parseArgument(where, 'stream', callable(), stream);
  return (me, rule) => {
    const events$ = stream(me, rule);
    if (isObservable(events$)) return events$;
    const refuse = (): never => {
      throw mustBe(
        events$,
        'an Observable',
        'Write (me) => me.damage$, say. For a condition, use b.when or b.waitUntil.',
      );
    };
    return parseArgument(where, 'what stream returns', refuse, events$);
  };
}

/** Returns what takes the event that an entity has heard since its last turn, or `undefined`. */
export function listen({ path, streams }: Site, stream: StreamSelector): (turn: Turn) => unknown {
  streams.set(path, stream);
  return ({ member: { heard } }) => {
    const event = heard?.get(path);
    heard?.delete(path);
    return event;
  };
}

export function on(stream: StreamSelector, ...steps: Node[]): Node {
  const events = selector('b.on', stream);
  const body = inOrder('b.on', steps);
  return defineNode((outer) => {
    const site = inside(outer, 'on');
    const take = listen(site, events);
    const step = body(site);
    const runWith = (turn: Turn, event: Json, progress: Progress | undefined): Outcome => {
      const enclosing = turn.event;
      turn.event = event;
      const outcome = step(turn, progress);
      turn.event = enclosing;
      return outcome;
    };

    return (turn, saved) => {
      const progress = turn.resume('on', saved);
      const heard = take(turn);
      if (heard !== undefined) {
        const event = eventAsJson(heard);
        const start = turn.commands.length;
        const child = runWith(turn, event, undefined);
        if (child !== 'skipped') {
          turn.stop(progress, start);
          return isRunning(child) ? { node: 'on', event, child } : child;
        }
      }
      if (!progress) {
        turn.trace?.skipped({ reason: 'noEvent' });
        return 'skipped';
      }
      const child = runWith(turn, progress.event, progress.child);
      if (child === progress.child) return progress;
      return isRunning(child) ? { ...progress, child } : child;
    };
  });
}

export function waitFor(stream: StreamSelector): Node {
  const events = selector('b.waitFor', stream);
  return defineNode((site) => {
    // What it heard does not matter, so any value will do, even one that is not JSON.
    const take = listen(inside(site, 'waitFor'), (me, rule) => events(me, rule).pipe(map(() => true)));
    return (turn, saved) => {
      const progress = turn.resume('waitFor', saved);
      if (!progress) return { node: 'waitFor' };
      return take(turn) ? 'succeeded' : progress;
    };
  });
}
