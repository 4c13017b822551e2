/**
 * Keeps a fault inside the room that caused it. `try` is not enough: RxJS catches what a subscriber throws and throws
 * it again from a timer, which ends the process. That timer inherits the async context, and so names the room.
 */
import { AsyncLocalStorage } from 'node:async_hooks';
import { config } from 'rxjs';

type OnFault = (error: unknown) => void;

const handlers = new AsyncLocalStorage<OnFault>();

config.onUnhandledError = (error: unknown) => {
  const onFault = handlers.getStore();
  if (!onFault) throw error;
  onFault(error);
};

/** Runs `work`. What it throws goes to `onFault` at once, and what a subscriber throws meanwhile follows on a timer. */
export function contain<Result>(work: () => Result, onFault: OnFault): Result | undefined {
  try {
    return handlers.run(onFault, work);
  } catch (error) {
    onFault(error);
    return undefined;
  }
}
