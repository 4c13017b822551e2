/** One arena. The host decides the match; the room only carries its packets and says who has come and gone. */
import { randomInt } from 'node:crypto';
import { ClientState, Room, type Client } from '@colyseus/core';
import { distinct } from 'rxjs';
import { createHost, record, type Host, type Recording } from 'rx-combat/netcode';
import { createArena, enter, game, inSight, PACKET, SEATS } from '../arena/rules';
import { createTicker } from '../arena/ticker';
import { closeRoom, type RoomSettings } from './closing';
import { contain } from './faults';
import { checkPacketFrame } from './frames';
import { guard, wasExpelled } from './guard';

export interface ArenaSettings extends RoomSettings {
  /** Whether walls hide fighters from each other. */
  readonly fog: boolean;
}

const SPECTATORS = 8;
const RECONNECT_SECONDS = 30;
/** A socket with this much waiting is sent no more. The host takes that for loss. */
const MAX_BUFFERED_BYTES = 256 * 1024;

export class ArenaRoom extends Room {
  override maxClients = SEATS + SPECTATORS;
  readonly #world = createArena(randomInt(1, 2 ** 48));
  /** The session in each seat. It keeps the seat while it may still reconnect. */
  readonly #seats = new Array<string | undefined>(SEATS).fill(undefined);
  #host!: Host;
  #recording: Recording | undefined;
  #replays: string | null = null;
  #isOver = false;

  override onCreate({ fog, seconds, replays }: ArenaSettings): void {
    const world = this.#world;
    this.#replays = replays;
    if (replays !== null) this.#recording = record(world, { meta: { scene: 'arena' } });
    const host = (this.#host = createHost(world, {
      ...game,
      onJoin: (player) => enter(player, Math.max(0, this.#seats.indexOf(player))),
      visible: fog ? inSight : undefined,
      send: (packet, to) => this.#send(packet, to),
    }));
    // Only the first of each kind, or a client could fill the log.
    host.fault$
      .pipe(distinct(({ kind }) => kind))
      .subscribe(({ kind, error }) => console.error(`Room ${this.roomId}, a bad ${kind}: ${String(error)}`));
    this.onMessage(PACKET, ({ sessionId }, packet: Uint8Array) => host.receive(packet, sessionId));

    const advance = createTicker(() => {
      if (world.snapshot.time >= seconds) this.#end('out of time');
      if (!this.#isOver) host.step();
    });
    // There is no state for Colyseus to send.
    this.setSimulationInterval((elapsedMs) =>
      contain(
        () => advance(elapsedMs),
        (error) => this.#fail(error),
      ),
    );
    this.patchRate = 0;
  }

  /** One who comes when the seats are full watches. */
  override onJoin(client: Client, options?: { readonly spectator?: unknown }): void {
    const seat = options?.spectator === true ? -1 : this.#seats.indexOf(undefined);
    if (seat >= 0) this.#setSeat(seat, client.sessionId);
    else if (this.#host.spectators.length >= SPECTATORS) throw new Error('The arena is full.');
    this.#admit(client);
  }

  override async onLeave(client: Client, isConsented: boolean): Promise<void> {
    const { sessionId } = client;
    const mayReturn = !isConsented && !wasExpelled(client) && !this.#isOver;
    const returned = mayReturn && (await this.allowReconnection(client, RECONNECT_SECONDS).catch(() => undefined));
    if (returned) return this.#admit(returned);
    this.#host.leave(sessionId);
    if (this.#seats.includes(sessionId)) this.#setSeat(this.#seats.indexOf(sessionId), undefined);
  }

  override onBeforeShutdown(): void {
    this.#end('the server is stopping');
  }

  override onDispose(): Promise<void> {
    const { snapshot } = this.#world;
    this.#isOver = true;
    this.#world.dispose();
    return closeRoom(this.roomId, snapshot, this.#recording, this.#replays);
  }

  /** Without this, a fault in one of Colyseus's hooks would stop the process. */
  override onUncaughtException(error: Error, method: string): void {
    console.error(`Room ${this.roomId}, ${method}:`, error);
  }

  /** To the host, joining again under the same name is a reconnect. */
  #admit(client: Client): void {
    guard(this, client, checkPacketFrame);
    this.#host.join(client.sessionId, { spectator: !this.#seats.includes(client.sessionId) });
  }

  /** Matchmaking passes over a private room, but spectators can still join it by its id. */
  #setSeat(seat: number, sessionId: string | undefined): void {
    this.#seats[seat] = sessionId;
    if (!this.#isOver) void this.setPrivate(!this.#seats.includes(undefined));
  }

  #send(packet: Uint8Array, to: string): void {
    const client = this.clients.getById(to);
    if (client?.state !== ClientState.JOINED) return;
    const { bufferedAmount = 0 } = client.ref as { readonly bufferedAmount?: number };
    if (bufferedAmount < MAX_BUFFERED_BYTES) client.sendBytes(PACKET, packet);
  }

  #fail(error: unknown): void {
    console.error(`Room ${this.roomId} failed:`, error);
    this.#end('error');
  }

  #end(outcome: string): void {
    if (this.#isOver) return;
    this.#isOver = true;
    const { snapshot } = this.#world;
    this.broadcast('over', { outcome, tick: snapshot.tick, hash: snapshot.hash() });
    void this.disconnect();
  }
}
