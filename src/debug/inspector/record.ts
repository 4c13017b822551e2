/**
 * Feeds a history from a world's streams, as an observer.
 *
 * It never subscribes to `error$`, since a listener there stops `step` from throwing. Stay events can outnumber the
 * rest a hundred to one, and the world builds them only for a listener, so it stops listening while they are many.
 */
import { Subscription, type Observable } from 'rxjs';
import type { World } from '../../create-world';
import { channelOf } from '../../world/kernel/namesakes';
import type { Happening } from '../causes/describe';
import type { History } from './history';

const STAYS = ['triggerStay', 'sensorStay'] as const;

/** The most events of one stay stream that a tick may bring. */
const MAX_STAYS = 100;

/** How long a stream that brought more goes unheard before it is tried again. */
const REST_TICKS = 300;

/** The subscription closes by itself when the world is disposed. */
export function record(world: World, history: History): Subscription {
  let lanes = new Map<string, Happening[]>();
  let weight = 0;
  const note = (event: Happening): void => {
    const events = lanes.get(channelOf(event));
    if (events) events.push(event);
    else lanes.set(channelOf(event), [event]);
  };
  const noteAndCount = (event: Happening): void => {
    note(event);
    weight++;
  };

  const all = new Subscription();
  const listen = (kind: (typeof STAYS)[number]): Subscription =>
    (world[`${kind}$`] as Observable<Happening>).subscribe(note);
  const stays = STAYS.map((kind) => ({ kind, rest: 0, subscription: listen(kind) }));
  all.add(() => stays.forEach(({ subscription }) => subscription.unsubscribe()));

  /** The stay lanes that this tick goes without. */
  function skipBusyLanes(): string[] {
    return stays.flatMap((stay) => {
      if (stay.rest > 0) {
        if (--stay.rest === 0) stay.subscription = listen(stay.kind);
        return stay.kind;
      }
      if ((lanes.get(stay.kind)?.length ?? 0) <= MAX_STAYS) return [];
      lanes.delete(stay.kind);
      stay.subscription.unsubscribe();
      stay.rest = REST_TICKS;
      return stay.kind;
    });
  }

  all.add(world.changes$.subscribe(noteAndCount));
  all.add(
    world.input$.subscribe(({ tick, commands }) => {
      for (const command of commands) noteAndCount({ kind: 'input', tick, command });
    }),
  );
  all.add(
    world.snapshot$.subscribe((snapshot) => {
      history.add({ snapshot, ended: snapshot, skipped: skipBusyLanes(), lanes, weight });
      lanes = new Map();
      weight = 0;
    }),
  );
  all.add(
    world.restore$.subscribe({ next: (snapshot) => history.restore(snapshot), complete: () => all.unsubscribe() }),
  );
  return all;
}
