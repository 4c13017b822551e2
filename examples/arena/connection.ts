/** A client of the library over a Colyseus room, with lag and loss added on request. */
import type { Room } from 'colyseus.js';
import { createClient } from 'rx-combat/netcode';
import { createArena, game, PACKET } from './rules';

export interface Weather {
  /** Added to each round trip. */
  lagMs: number;
  /** From 0 to 1, each way. */
  loss: number;
}

export function playIn(room: Room, weather: Weather) {
  const traffic = { down: 0, up: 0 };
  const carry = (way: keyof typeof traffic, packet: Uint8Array, deliver: () => void): void => {
    traffic[way] += packet.length;
    if (Math.random() < weather.loss) return;
    if (weather.lagMs > 0) setTimeout(deliver, weather.lagMs / 2);
    else deliver();
  };

  const world = createArena();
  const client = createClient(world, {
    ...game,
    local: room.sessionId,
    send: (packet) => carry('up', packet, () => room.connection.isOpen && room.sendBytes(PACKET, packet)),
  });
  room.onMessage(PACKET, (packet: Uint8Array) => carry('down', packet, () => client.receive(packet)));
  return { world, client, traffic };
}
