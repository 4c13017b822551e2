/** Checks of the live objects that a game passes in. */
import { having, mustBe, type Parser } from '../check';
import { internals, type World } from '../create-world';
import type { Snapshot } from '../world';

export const aWorld: Parser<World> = /* @__PURE__ */ having(['dispatch'], 'a world from createWorld');

/** For the tools that look inside a world, which a copy or a wrapper of one would not let them. */
export const aWholeWorld: Parser<World> = (value, reading) => {
  if (internals.has(aWorld(value, reading))) return value as World;
  throw mustBe(value, 'the very object that createWorld returned, from this copy of rx-combat');
};

export const aSnapshot: Parser<Snapshot> = /* @__PURE__ */ having(['hitboxes'], 'a snapshot, such as world.snapshot');
