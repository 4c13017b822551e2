/**
 * The workings of a rollback session, after GGPO.
 *
 * A tick is confirmed once it has run with every player's real input. The ticks after that ran on guesses, and their
 * snapshots are kept; when a guess turns out wrong, the world goes back to the tick before it and runs them again.
 */
import { Subject, take } from 'rxjs';
import { listOf, mustBe, parseArgument, refine, type Json, type Parser } from '../check';
import type { World } from '../create-world';
import { flatten } from '../streams/rulebook';
import type { Command, Snapshot } from '../world';
import { Ledger } from './ledger';
import { input as inputParser, packet as packetParser, PROTOCOL, type Checkpoint, type Packet } from './packet';
import { Inputs, Peer } from './peer';
import type { SessionOptions } from './session-options';

/** Two peers disagree about a confirmed tick. */
export interface Desync<S = Snapshot> {
  readonly player: string;
  /** The first tick found to differ. The cause may lie up to `hashEveryTicks` earlier. */
  readonly tick: number;
  readonly localHash: string;
  readonly remoteHash: string;
  /** This peer's world on that tick. Save it on both, and compare them with `diffSnapshots`. */
  readonly snapshot: S;
}

/** A tick as it last ran. */
interface Run {
  readonly snapshot: Snapshot;
  /** Everybody's input, as JSON. */
  readonly inputs: string;
}

/** A peer's hash that is older than all of these is passed over. The next will tell the same story. */
const MAX_CHECKPOINTS = 32;

export class Rollback {
  readonly ledger = new Ledger();
  readonly desync$ = new Subject<Desync>();
  readonly rollback$ = new Subject<{ readonly from: number; readonly to: number }>();
  /** The confirmed tick, then each tick since. */
  readonly #runs: Run[];
  readonly #start: number;
  /** Sorted, so that every peer dispatches in one order. */
  readonly #players: readonly (readonly [string, Inputs])[];
  readonly #local: Inputs;
  readonly #peers: readonly Peer[];
  readonly #checkpoints: (Checkpoint & { readonly snapshot: Snapshot })[] = [];
  /** What the game had dispatched before the session began. Known once the first tick has run. */
  #queued: readonly Command[] | undefined;
  /** What the game's code threw. It waits until the session is in order again. */
  #errors: unknown[] = [];
  #isBusy = false;
  #isClosed = false;

  constructor(
    private readonly world: World,
    private readonly options: Required<SessionOptions>,
  ) {
    const { players, local, inputDelayTicks } = options;
    const idle = options.idle as Json;
    const start = (this.#start = world.tick);
    this.#runs = [{ snapshot: world.snapshot, inputs: '' }];
    this.#players = [...players].sort().map((player) => [player, new Inputs(start, idle)]);
    this.#local = this.#players.find(([player]) => player === local)![1];
    this.#peers = this.#players.flatMap(([player, inputs]) =>
      player === local ? [] : new Peer(player, inputs, start),
    );
    for (let i = 0; i < inputDelayTicks; i++) this.#local.add(idle);
    this.#addCheckpoint(world.snapshot);
  }

  get confirmed(): Snapshot {
    return this.#runs[0]!.snapshot;
  }

  get tick(): number {
    return this.confirmed.tick + this.#runs.length - 1;
  }

  /** Each side sees the other late by the same lag, so half the difference of their leads is the true one. */
  get ticksAhead(): number {
    const leads = this.#peers.map((peer) => (this.tick - peer.tick - peer.lead) / 2);
    return leads.length > 0 ? Math.max(...leads) : 0;
  }

  receive(text: string, from: string): void {
    if (this.#isClosed) return;
    const known: Parser<Peer> = (player) => {
      const found = this.#peers.find((peer) => peer.player === player);
      if (found) return found;
      throw mustBe(player, `one of the other players: ${listOf(this.#peers.map((peer) => peer.player))}`);
    };
    const peer = parseArgument('session.receive', 'from', known, from);
    const parser = refine(packetParser, (packet) => peer.check(packet, this.#local.lastTick));
    peer.accept(parseArgument('session.receive', 'packet', parser, text));
  }

  step(input: unknown): boolean {
    const checked = parseArgument('session.step', 'input', inputParser, input);
    return this.#update('step', (heardThrough) => {
      const { inputDelayTicks, maxPredictionTicks } = this.options;
      // A stalled session has already taken the input for its next tick, and a peer may have it.
      if (this.#local.lastTick === this.tick + inputDelayTicks) this.#local.add(checked);
      if (this.tick + 1 - heardThrough > maxPredictionTicks) return false;
      this.#simulate();
      return true;
    });
  }

  poll(): void {
    this.#update('poll', () => false);
  }

  close(): void {
    this.#isClosed = true;
    this.ledger.close();
    this.desync$.complete();
    this.rollback$.complete();
  }

  #update(method: string, advance: (heardThrough: number) => boolean): boolean {
    this.#assertReady(method);
    this.#isBusy = true;
    let hasAdvanced: boolean;
    try {
      // A subscriber may pass in a packet at any moment below. Its inputs confirm nothing until they have been used.
      const heardThrough = Math.min(...this.#peers.map(({ inputs }) => inputs.lastTick));
      this.#correct();
      hasAdvanced = advance(heardThrough);
      this.#confirm(heardThrough);
      for (const peer of this.#peers) {
        this.#compareHashes(peer);
        this.#attempt(() => this.#send(peer));
      }
    } finally {
      this.#isBusy = false;
    }
    if (this.#errors.length > 0) throw this.#errors.splice(0)[0];
    return hasAdvanced;
  }

  #assertReady(method: string): void {
    const fail = (complaint: string): never => {
      throw new Error(`session.${method}: ${complaint}`);
    };
    if (this.#isClosed) fail('the session has been disposed. Make another with createRollbackSession.');
    if (this.#isBusy) fail('it was called from a subscriber or a callback. Call it from the game loop.');
    if (this.world.tick !== this.tick) {
      fail(`the world is at tick ${this.world.tick}, not ${this.tick}. Let only the session step or restore it.`);
    }
  }

  #attempt(run: () => void): void {
    try {
      run();
    } catch (error) {
      this.#errors.push(error);
    }
  }

  /** Real where they are known, and otherwise guessed. */
  #inputsAt(tick: number): Json[] {
    return this.#players.map(([player, inputs]) => {
      if (tick <= inputs.lastTick) return inputs.at(tick)!;
      let guess = inputs.last;
      this.#attempt(() => {
        guess = parseArgument('predict', 'the result', inputParser, this.options.predict(guess, player));
      });
      return guess;
    });
  }

  #simulate(): void {
    const { world } = this;
    const inputs = this.#inputsAt(this.tick + 1);
    // A rollback to the very start does not bring back what was queued then.
    if (this.tick === this.#start && this.#queued) world.dispatch(this.#queued);
    let fromPlayers = 0;
    this.#players.forEach(([player], i) =>
      this.#attempt(() => {
        const commands = this.options.toCommands(inputs[i], player, world.snapshot);
        world.dispatch(commands);
        fromPlayers += flatten([commands]).length;
      }),
    );
    if (!this.#queued) {
      world.input$
        .pipe(take(1))
        .subscribe(({ commands }) => (this.#queued = commands.slice(0, commands.length - fromPlayers)));
    }
    this.#attempt(() => world.step());
    this.#runs.push({ snapshot: world.snapshot, inputs: JSON.stringify(inputs) });
  }

  /** Runs again from the first tick whose inputs are not what they were taken to be. */
  #correct(): void {
    const { tick } = this;
    const wrong = this.#runs.findIndex(
      ({ snapshot, inputs }, i) => i > 0 && inputs !== JSON.stringify(this.#inputsAt(snapshot.tick)),
    );
    if (wrong < 0) return;
    const { snapshot } = this.#runs[wrong - 1]!;
    this.world.restore(snapshot);
    this.#runs.length = wrong;
    this.ledger.rollBackTo(snapshot.tick);
    this.rollback$.next({ from: tick, to: snapshot.tick });
    while (this.tick < tick) this.#simulate();
  }

  #confirm(heardThrough: number): void {
    while (this.#runs.length > 1 && this.confirmed.tick < heardThrough) {
      this.#runs.shift();
      const { confirmed } = this;
      if ((confirmed.tick - this.#start) % this.options.hashEveryTicks === 0) this.#addCheckpoint(confirmed);
      this.ledger.confirm(confirmed.tick);
    }
    const { tick } = this.confirmed;
    for (const { inputs } of this.#peers) inputs.forgetThrough(tick);
    this.#local.forgetThrough(Math.min(tick, ...this.#peers.map(({ leastAck }) => leastAck)));
  }

  #addCheckpoint(snapshot: Snapshot): void {
    if (this.#peers.length === 0) return;
    const checkpoint = { tick: snapshot.tick, hash: snapshot.hash(), snapshot };
    if (this.#checkpoints.push(checkpoint) > MAX_CHECKPOINTS) this.#checkpoints.shift();
  }

  #compareHashes(peer: Peer): void {
    for (const { tick, hash: localHash, snapshot } of this.#checkpoints) {
      const remoteHash = peer.hashes.get(tick) ?? localHash;
      if (remoteHash === localHash || peer.isDesynced) continue;
      peer.isDesynced = true;
      this.desync$.next({ player: peer.player, tick, localHash, remoteHash, snapshot });
    }
    for (const tick of peer.hashes.keys()) if (tick <= this.confirmed.tick) peer.hashes.delete(tick);
  }

  #send(peer: Peer): void {
    const { tick, hash } = this.#checkpoints[this.#checkpoints.length - 1]!;
    const packet: Packet = {
      protocol: PROTOCOL,
      start: this.#start,
      tick: this.tick,
      lead: this.tick - peer.tick,
      ack: peer.inputs.lastTick,
      after: peer.ack,
      inputs: this.#local.after(peer.ack),
      checkpoint: { tick, hash },
    };
    this.options.send(JSON.stringify(packet), peer.player);
  }
}
