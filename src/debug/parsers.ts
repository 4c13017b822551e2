/** Checks of the live objects that a game passes in. */
import { mustBe, type Parser } from '../check';
import type { World } from '../create-world';
import type { Snapshot } from '../world/snapshot';

/** Recognises a value by a method that it has, which also works for one from another frame or copy of the library. */
export function withMethod<T>(method: string, expectation: string): Parser<T> {
  return (value) => {
    if (typeof (value as Record<string, unknown> | null)?.[method] !== 'function') throw mustBe(value, expectation);
    return value as T;
  };
}

export const aWorld: Parser<World> = /* @__PURE__ */ withMethod('dispatch', 'a world from createWorld');

export const aSnapshot: Parser<Snapshot> = /* @__PURE__ */ withMethod('hitboxes', 'a snapshot, such as world.snapshot');
