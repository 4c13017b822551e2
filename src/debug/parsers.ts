/** Checks of the live objects that a game passes in. */
import { having, type Parser } from '../check';
import type { World } from '../create-world';
import type { Snapshot } from '../world';

export const aWorld: Parser<World> = /* @__PURE__ */ having(['dispatch'], 'a world from createWorld');

export const aSnapshot: Parser<Snapshot> = /* @__PURE__ */ having(['hitboxes'], 'a snapshot, such as world.snapshot');
