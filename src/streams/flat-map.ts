import { Observable, type OperatorFunction } from 'rxjs';

/** `mergeMap` for a function that returns an array, without the cost of a subscription for each value. */
export function flatMap<T, R>(project: (value: T) => readonly R[]): OperatorFunction<T, R> {
  return (source) =>
    new Observable<R>((subscriber) =>
      source.subscribe({
        next(value) {
          try {
            for (const result of project(value)) subscriber.next(result);
          } catch (error) {
            subscriber.error(error);
          }
        },
        error: (error) => subscriber.error(error),
        complete: () => subscriber.complete(),
      }),
    );
}
