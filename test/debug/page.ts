/** A small game as a host would write it: its own canvas and loop, with the overlay and the inspector on top. */
import type { World } from 'rx-combat';
import { attachOverlay, fitView, mountInspector, type Axes } from 'rx-combat/debug';
import { crowd, gallery, nearMiss, skirmish } from './cast';

const worlds = { skirmish, nearMiss, crowd: () => crowd(500), '3d': () => gallery(3), '4d': () => gallery(4) };

function start(name: keyof typeof worlds, { ticks = 0, runs = false, axes = undefined as Axes | undefined } = {}) {
  const world = worlds[name]() as World;
  const inspector = mountInspector(world, document.querySelector('footer')!, {
    // However long a test takes to press Pause, the first swing is still there.
    historyTicks: runs ? 100_000 : undefined,
    test: { imports: "import { skirmish } from './cast';", world: 'skirmish()' },
  });
  const overlay = attachOverlay(world, document.querySelector('canvas')!, {
    snapshot: () => inspector.snapshot,
    view: axes && ((snapshot, size) => fitView(snapshot, size, { axes, sensors: true })),
  });
  inspector.state$.subscribe(({ entity }) => overlay.update({ selected: entity }));
  world.step(ticks);
  requestAnimationFrame(function frame() {
    if (runs && !inspector.paused) world.step();
    requestAnimationFrame(frame);
  });
  return (window.game = { world, inspector, overlay });
}

declare global {
  interface Window {
    start: typeof start;
    game: { world: World; inspector: ReturnType<typeof mountInspector>; overlay: ReturnType<typeof attachOverlay> };
    hacked?: boolean;
  }
}

window.start = start;
