/**
 * The workings of a rollback session, after GGPO.
 *
 * A tick is confirmed once it has run with every player's real input. The ticks after that run on guesses.
 */
import { Subject, take } from 'rxjs';
import { listOf, mustBe, parseArgument, refine, type Json, type Parser } from '../check';
import type { World } from '../create-world';
import { flatten } from '../streams/rulebook';
import type { Command, Snapshot } from '../world';
import { Driver } from './driver';
import { input as inputParser, isSameInput, packet as packetParser, writePacket, type Checkpoint } from './packet';
import { Inputs, Peer } from './peer';
import { Prediction } from './prediction';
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

interface OwnCheckpoint extends Checkpoint {
  readonly snapshot: Snapshot;
  /** The last tick of our inputs when it was made. A peer that has a later input has this too. */
  readonly madeAt: number;
}

/** A peer's hash that is older than all of these is passed over. The next will tell the same story. */
const MAX_CHECKPOINTS = 32;

export class Rollback {
  readonly desync$ = new Subject<Desync>();
  /** Its plans are everybody's input. */
  readonly prediction: Prediction<readonly Json[]>;
  readonly #driver: Driver;
  readonly #start: number;
  /** Sorted, so that every peer dispatches in one order. */
  readonly #players: readonly (readonly [string, Inputs])[];
  readonly #local: Inputs;
  readonly #peers: readonly Peer[];
  readonly #checkpoints: OwnCheckpoint[] = [];
  /** What the game had dispatched before the session began. Known once the first tick has run. */
  #queued: readonly Command[] | undefined;

  constructor(
    private readonly world: World,
    private readonly options: Required<SessionOptions>,
  ) {
    const { players, local, inputDelayTicks } = options;
    const idle = options.idle as Json;
    const start = (this.#start = world.tick);
    this.#driver = new Driver(world, 'session', 'createRollbackSession');
    this.prediction = new Prediction<readonly Json[]>(
      world,
      {
        planAt: (tick) => this.#inputsAt(tick),
        isSame: (a, b) => a.every((input, i) => isSameInput(input, b[i]!)),
        play: (inputs, previous) => this.#simulate(inputs, previous),
      },
      players.map(() => idle),
    );
    this.#players = [...players].sort().map((player) => [player, new Inputs(start, idle)]);
    this.#local = this.#players.find(([player]) => player === local)![1];
    this.#peers = this.#players.flatMap(([player, inputs]) =>
      player === local ? [] : new Peer(player, inputs, start),
    );
    for (let i = 0; i < inputDelayTicks; i++) this.#local.add(idle);
    this.#addCheckpoint(world.snapshot);
  }

  get confirmed(): Snapshot {
    return this.prediction.confirmed;
  }

  get tick(): number {
    return this.prediction.tick;
  }

  /** Each side sees the other late by the same lag, so half the difference of their leads is the true one. */
  get ticksAhead(): number {
    const leads = this.#peers.map((peer) => (this.tick - peer.tick - peer.lead) / 2);
    return leads.length > 0 ? Math.max(...leads) : 0;
  }

  receive(text: string, from: string): void {
    if (this.#driver.isClosed) return;
    const known: Parser<Peer> = (player) => {
      const found = this.#peers.find((peer) => peer.player === player);
      if (found) return found;
      throw mustBe(player, `one of the other players: ${listOf(this.#peers.map((peer) => peer.player))}`);
    };
    const peer = parseArgument('session.receive', 'from', known, from);
    const parser = refine(packetParser(peer.inputs.last), (packet) => peer.check(packet, this.#local.lastTick));
    peer.accept(parseArgument('session.receive', 'packet', parser, text));
  }

  step(input: unknown): boolean {
    const checked = parseArgument('session.step', 'input', inputParser, input);
    return this.#update('step', (heardThrough) => {
      const { inputDelayTicks, maxPredictionTicks } = this.options;
      // A stalled session has already taken the input for its next tick, and a peer may have it.
      if (this.#local.lastTick === this.tick + inputDelayTicks) this.#local.add(checked);
      if (this.tick + 1 - heardThrough > maxPredictionTicks) return false;
      this.prediction.advance();
      return true;
    });
  }

  poll(): void {
    this.#update('poll', () => false);
  }

  close(): void {
    this.#driver.isClosed = true;
    this.prediction.close();
    this.desync$.complete();
  }

  #update(method: string, advance: (heardThrough: number) => boolean): boolean {
    return this.#driver.run(method, this.tick, () => {
      // A subscriber may pass in a packet at any moment below. Its inputs confirm nothing until they have been used.
      const heardThrough = Math.min(...this.#peers.map(({ inputs }) => inputs.lastTick));
      this.prediction.correct();
      const hasAdvanced = advance(heardThrough);
      this.#confirm(heardThrough);
      for (const peer of this.#peers) {
        this.#compareHashes(peer);
        this.#driver.attempt(() => this.#send(peer));
      }
      return hasAdvanced;
    });
  }

  /** Real where they are known, and otherwise guessed. */
  #inputsAt(tick: number): Json[] {
    return this.#players.map(([player, inputs]) => {
      if (tick <= inputs.lastTick) return inputs.at(tick)!;
      let guess = inputs.last;
      this.#driver.attempt(() => {
        guess = parseArgument('predict', 'the result', inputParser, this.options.predict(guess, player));
      });
      return guess;
    });
  }

  #simulate(inputs: readonly Json[], previous: readonly Json[]): void {
    const { world } = this;
    // A rollback to the very start does not bring back what was queued then.
    if (this.tick === this.#start && this.#queued) world.dispatch(this.#queued);
    let fromPlayers = 0;
    this.#players.forEach(([player], i) =>
      this.#driver.attempt(() => {
        const commands = this.options.toCommands(inputs[i], player, world.snapshot, previous[i]);
        world.dispatch(commands);
        fromPlayers += flatten([commands]).length;
      }),
    );
    if (!this.#queued) {
      world.input$
        .pipe(take(1))
        .subscribe(({ commands }) => (this.#queued = commands.slice(0, commands.length - fromPlayers)));
    }
    this.#driver.attempt(() => world.step());
  }

  #confirm(heardThrough: number): void {
    this.prediction.confirmThrough(heardThrough, (confirmed) => {
      if ((confirmed.tick - this.#start) % this.options.hashEveryTicks === 0) this.#addCheckpoint(confirmed);
    });
    const { tick } = this.confirmed;
    for (const { inputs } of this.#peers) inputs.forgetThrough(tick);
    this.#local.forgetThrough(Math.min(tick, ...this.#peers.map(({ leastAck }) => leastAck - 1)));
  }

  #addCheckpoint(snapshot: Snapshot): void {
    if (this.#peers.length === 0) return;
    const checkpoint = { tick: snapshot.tick, hash: snapshot.hash(), snapshot, madeAt: this.#local.lastTick };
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
    const { tick, hash, madeAt } = this.#checkpoints[this.#checkpoints.length - 1]!;
    const packet = {
      start: this.#start,
      tick: this.tick,
      lead: this.tick - peer.tick,
      ack: peer.inputs.lastTick,
      after: peer.ack,
      inputs: this.#local.after(peer.ack),
      checkpoint: peer.ack > madeAt ? undefined : { tick, hash },
    };
    this.options.send(writePacket(packet, this.#local.at(peer.ack)), peer.player);
  }
}
