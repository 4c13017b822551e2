import { isSameInput } from '../../src/netcode/packet';
import { Link } from '../../src/netcode/online/link';
import { readHostPacket, type Change } from '../../src/netcode/online/wire';

const TURN_TICKS = 3;
/** Like a real client, it stalls rather than run far past the host. */
const MOST_AHEAD = 180;

/** To a host this is a client like any other, but it simulates nothing. So one process can play hundreds. */
export function createPuppet(inputOn: (tick: number) => unknown, send: (packet: Uint8Array) => void) {
  const link = new Link(TURN_TICKS);
  const puppet = {
    /** As last heard. */
    hostTick: 0,
    receive(bytes: Uint8Array): void {
      const packet = readHostPacket(bytes);
      puppet.hostTick = Math.max(puppet.hostTick, packet.stampedAt);
      link.accept(packet);
    },
    step(): void {
      if (++link.clock.steps % TURN_TICKS > 0) return;
      while (link.peek()) link.shift();
      const lastTick = Math.min(link.clock.target ?? 0, puppet.hostTick + MOST_AHEAD);
      const changes: Change[] = [];
      for (let tick = Math.max(0, lastTick - 4 * TURN_TICKS) + 1; tick <= lastTick; tick++) {
        const input = inputOn(tick) as Change['input'];
        if (!isSameInput(input, changes.at(-1)?.input)) changes.push({ tick, input });
      }
      for (const packet of link.packets(changes, lastTick)) send(packet);
    },
  };
  return puppet;
}
