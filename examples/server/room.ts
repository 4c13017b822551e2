/** One raid. The room owns the world: it turns intents into commands, and bots take the seats that clients leave. */
import { Room, type Client } from '@colyseus/core';
import { merge } from 'rxjs';
import { createWorld, type Snapshot } from 'rx-combat';
import { record } from 'rx-combat/netcode';
import { bot } from '../raid/bots';
import { options } from '../raid/game';
import { kits, toCommands, type Intent } from '../raid/party';
import { closeRoom, type RoomSettings } from './closing';
import { contain } from './faults';
import { checkFrame, Close } from './frames';
import { expel, guard } from './guard';
import { readIntent } from './intents';
import { RaidState, showSnapshot } from './state';

const members = [...kits.keys()];

function outcomeOf(snapshot: Snapshot<2>, { seconds }: RoomSettings): string | undefined {
  if (!snapshot.get('ogre')?.alive) return 'won';
  if (!members.some((id) => snapshot.get(id)?.alive)) return 'lost';
  return snapshot.time >= seconds ? 'out of time' : undefined;
}

export class RaidRoom extends Room<RaidState> {
  override maxClients = members.length;
  override state = new RaidState();
  readonly #world = createWorld(options);
  readonly #recording = record(this.#world, { meta: { scene: 'raid' } });
  /** For each seat that a client holds, what it has asked for since the last tick. */
  readonly #intents = new Map<string, Intent>();
  #replays: string | null = null;
  #isOver = false;

  override onCreate(settings: RoomSettings): void {
    const world = this.#world;
    this.#replays = settings.replays;
    showSnapshot(this.state, world.snapshot);
    this.onMessage('intent', (client, message: unknown) => this.#hear(client, message));
    merge(world.damage$, world.heal$, world.death$, world.aggro$).subscribe((event) => this.broadcast('event', event));
    world.snapshot$.subscribe((snapshot) => {
      const outcome = outcomeOf(snapshot, settings);
      if (outcome) this.#end(outcome);
      else world.dispatch(members.flatMap((id) => toCommands(snapshot, id, this.#takeIntent(snapshot, id))));
    });
    // The interval drifts, so the world is told how much time has really passed.
    this.setSimulationInterval((elapsedMs) => {
      if (this.#isOver || this.#intents.size === 0) return;
      this.#contain(() => {
        world.advance(Math.max(0, elapsedMs) / 1000);
        showSnapshot(this.state, world.snapshot);
      });
    });
  }

  override onJoin(client: Client): void {
    const seat = members.find((id) => !this.#intents.has(id));
    if (!seat) throw new Error('The raid is full.');
    this.#intents.set(seat, { move: [0, 0] });
    this.state.seats.set(client.sessionId, seat);
    guard(this, client, checkFrame);
  }

  override onLeave({ sessionId }: Client): void {
    this.#intents.delete(this.state.seats.get(sessionId) ?? '');
    this.state.seats.delete(sessionId);
  }

  override async onDispose(): Promise<void> {
    const { snapshot } = this.#world;
    this.#stop();
    await closeRoom(this.roomId, snapshot, this.#recording, this.#replays);
  }

  /** Colyseus calls this from a timer that it does not guard. */
  override broadcastPatch(): boolean {
    return this.#contain(() => super.broadcastPatch()) ?? false;
  }

  override onBeforeShutdown(): void {
    this.#stop();
    this.#sendLastState();
    super.onBeforeShutdown();
  }

  /** Without this, a fault in one of Colyseus's hooks would stop the process. */
  override onUncaughtException(error: Error, method: string): void {
    console.error(`Room ${this.roomId}, ${method}:`, error);
  }

  /** A fault in `work`, or in any subscriber that it reaches, closes this room and no other. */
  #contain<Result>(work: () => Result): Result | undefined {
    return contain(work, (error) => {
      console.error(`Room ${this.roomId} failed:`, error);
      this.#end('error');
    });
  }

  #hear(client: Client, message: unknown): void {
    const intent = readIntent(message);
    const seat = this.state.seats.get(client.sessionId);
    if (!intent) expel(client, Close.badMessage, 'An intent is { move?: [x, y], ability?: name, target?: id }.');
    else if (seat) this.#intents.set(seat, { ...this.#intents.get(seat), ...intent });
  }

  /** However many messages a client sends, it gets one move and one ability a tick. */
  #takeIntent(snapshot: Snapshot<2>, id: string): Intent {
    const intent = this.#intents.get(id);
    if (intent) this.#intents.set(id, {});
    return intent ?? bot(snapshot, id);
  }

  #stop(): void {
    this.#isOver = true;
    this.#contain(() => this.#world.dispose());
  }

  /** Patches go out 20 times a second, and `disconnect` does not wait for the next. */
  #sendLastState(): void {
    this.#contain(() => showSnapshot(this.state, this.#world.snapshot));
    this.broadcastPatch();
  }

  /** Each step is contained alone, so that the room closes even if the fault that ended it happens again. */
  #end(outcome: string): void {
    if (this.#isOver) return;
    const { snapshot } = this.#world;
    this.#stop();
    this.#sendLastState();
    this.#contain(() => this.broadcast('over', { outcome, tick: snapshot.tick, hash: snapshot.hash() }));
    void this.disconnect();
  }
}
