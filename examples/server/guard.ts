/** What every room does to a socket before Colyseus reads from it. */
import { ClientState, type Client, type Room } from '@colyseus/core';
import { Close, type Refusal } from './frames';
import { createRateLimit } from './intents';

const HANDSHAKE_MS = 15_000;
const TOO_FAST = { code: Close.tooFast, reason: 'Too many messages. Send at most 60 a second.' };

const expelled = new WeakSet<Client>();

export const wasExpelled = (client: Client): boolean => expelled.has(client);

export function expel(client: Client, code: number, reason: string): void {
  expelled.add(client);
  // This makes Colyseus ignore whatever else is already on the wire.
  client.state = ClientState.LEAVING;
  client.leave(code, reason);
}

/** Expels a client that sends too often, sends a frame that `check` refuses, or never acknowledges its join. */
export function guard(room: Room, client: Client, check: (frame: Buffer) => Refusal | undefined): void {
  const isWithinRate = createRateLimit();
  client.ref.prependListener('message', (frame: Buffer) => {
    const refusal = isWithinRate() ? check(frame) : TOO_FAST;
    if (refusal) expel(client, refusal.code, refusal.reason);
  });
  // Until a client answers, Colyseus queues every event for it.
  room.clock.setTimeout(() => {
    if (client.state === ClientState.JOINING) expel(client, Close.badMessage, 'The join was never acknowledged.');
  }, HANDSHAKE_MS);
}
