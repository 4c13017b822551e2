/**
 * The workings of a host. It decides every tick and waits for nobody.
 *
 * A tick's commands are, in order: those that the game dispatched, those of joins and leaves, those of
 * `toHostCommands`, and those of each player's input, by name. Clients work out the last for themselves.
 */
import { Subscription } from 'rxjs';
import { mustBe, Problem, type Json } from '../../check';
import { internals, type World } from '../../create-world';
import type { Clip, Command } from '../../world';
import { registeredClips } from '../../world/features/clips';
import { ticksFor } from '../../world/model';
import { Driver } from '../driver';
import { contentOf, type Content } from './content';
import { Faults } from './faults';
import { InputFeed, type Feed } from './feed';
import type { Inputs, Refusal, Welcome } from './messages';
import { Pace, type HostOptions } from './options';
import { pack } from './packing';
import { dispatchInputs, inputOf } from './play';
import { Seat } from './seat';
import { MAX_STREAM_BYTES } from './stream';
import { ViewFeed } from './view/feed';
import { readClientPacket } from './wire';

/** Writing a large state takes several ticks' time. However many clients ask, it is done at most this often. */
const STATES_PER_SECOND = 4;

const TOO_LARGE: Refusal = {
  refusal: `The host's state takes over ${MAX_STREAM_BYTES / 2} bytes compressed, which is more than can be sent.`,
};

export class Hosting {
  readonly faults = new Faults('host');
  readonly seats = new Map<string, Seat>();
  /** The tick on which the host last left its world. */
  tick: number;
  readonly #driver: Driver;
  readonly #feed: Feed;
  readonly #pace: Pace;
  readonly #content: Content;
  readonly #following = new Subscription();
  #connections = 0;
  /** The joins and leaves that the next tick carries out, in order. */
  #comings: (readonly [hook: 'onJoin' | 'onLeave', player: string])[] = [];
  /** Those whose `onJoin` has run, sorted. The list is replaced only when it changes. */
  #players: readonly string[] = [];
  /** Of the last tick. */
  #inputs: Inputs = { players: this.#players, inputs: [] };
  #commands: readonly Command[] = [];
  /** The world's clips when the host was made, and as clients last heard. */
  readonly #firstClips: ReadonlyMap<string, Clip>;
  #clips: ReadonlyMap<string, Clip>;
  #ticksSinceState = Infinity;

  constructor(
    private readonly world: World,
    private readonly options: HostOptions,
  ) {
    this.tick = world.tick;
    this.#driver = new Driver(world, 'host', 'createHost');
    this.#feed = options.visible
      ? new ViewFeed(world, options, (action) => this.#driver.attempt(action), this.#following)
      : new InputFeed(world, options);
    this.#pace = new Pace(options, world.snapshot.tickRate);
    this.#content = contentOf(world, options);
    this.#firstClips = this.#clips = this.#registeredClips();
    this.#following.add(world.input$.subscribe(({ commands }) => (this.#commands = commands)));
    this.#following.add(world.restore$.subscribe({ next: () => this.#startOver(), complete: () => this.close() }));
  }

  join(name: string, isSpectator: boolean): void {
    this.#driver.assertOpen('join');
    const known = this.seats.get(name);
    const wasPlayer = !!known && !known.isSpectator;
    if (wasPlayer === isSpectator) this.#comings.push([isSpectator ? 'onLeave' : 'onJoin', name]);
    const seat = known ?? new Seat(name, this.options.idle as Json, this.world.snapshot.tickRate);
    seat.isSpectator = isSpectator;
    seat.connect(++this.#connections);
    this.seats.set(name, seat);
  }

  leave(name: string): void {
    if (this.seats.get(name)?.isSpectator === false) this.#comings.push(['onLeave', name]);
    this.seats.delete(name);
  }

  receive(packet: unknown, from: string): void {
    if (this.#driver.isClosed) return;
    const seat = this.seats.get(from);
    try {
      if (!seat) throw mustBe(from, 'the name of one who has joined').within('from');
      seat.admitPacket();
      seat.accept(readClientPacket(packet), this.tick);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.faults.report('packet', (seat ? error.within('packet') : error).toError('host.receive'), from);
    }
  }

  step(): void {
    this.#driver.run('step', this.tick, () => {
      this.#play();
      this.#ticksSinceState++;
      for (const seat of this.seats.values()) seat.age();
      if (this.#pace.isDue() && !this.#driver.isClosed) this.#send();
    });
  }

  close(): void {
    this.#driver.isClosed = true;
    this.#following.unsubscribe();
    this.faults.fault$.complete();
  }

  #registeredClips(): ReadonlyMap<string, Clip> {
    return registeredClips.get(internals.get(this.world)!.saving.context);
  }

  #clipsSince(earlier: ReadonlyMap<string, Clip>): Clip[] {
    return this.#clips === earlier ? [] : [...this.#clips.values()].filter((clip) => earlier.get(clip.name) !== clip);
  }

  /** The game has restored its world, so every client needs the whole state again. */
  #startOver(): void {
    this.tick = this.world.tick;
    this.#feed.takeNews();
    for (const seat of this.seats.values()) {
      seat.endStream();
      seat.forgetInputs();
    }
  }

  #play(): void {
    const { world, options, faults } = this;
    const [previous, clipsBefore] = [this.#inputs, this.#clips];
    const given = this.#takeInputs(this.#seatComers());
    given.players.forEach((player, place) => {
      if (!options.toHostCommands) return;
      const last = inputOf(previous, player, options);
      const judge = (): void =>
        world.dispatch(...[options.toHostCommands!(given.inputs[place], player, world.snapshot, last)].flat());
      faults.contain('input', judge, player);
    });
    // These are reported after the tick. What a subscriber dispatched before it would fall among the players' commands.
    const errors: [error: unknown, player: string][] = [];
    const { commands: fromInputs, ...inputs } = dispatchInputs(world, options, given, previous, (...fault) =>
      errors.push(fault),
    );
    this.#clips = this.#registeredClips();
    faults.contain('tick', () => world.step());
    this.tick = world.tick;
    this.#inputs = inputs;
    const commands = this.#commands.slice(0, this.#commands.length - fromInputs);
    const played = { ...inputs, commands, clips: this.#clipsSince(clipsBefore) };
    this.#driver.attempt(() => this.#feed.noteTick(played, previous, this.seats.values()));
    for (const [error, player] of errors) faults.report('input', error, player);
  }

  /** Dispatches the joins and leaves. Returns those whose inputs count on this tick: they were there before it. */
  #seatComers(): readonly string[] {
    if (this.#comings.length === 0) return this.#players;
    const { world, options } = this;
    const comings = this.#comings.splice(0);
    const players = new Set(this.#players);
    for (const [hook, player] of comings) {
      this.#driver.attempt(() => world.dispatch(...[options[hook]?.(player, world.snapshot) ?? []].flat()));
      if (hook === 'onJoin') players.add(player);
      else players.delete(player);
    }
    const staying = this.#players.filter((player) => !comings.some(([, comer]) => comer === player));
    this.#players = [...players].sort();
    return staying;
  }

  #takeInputs(players: readonly string[]): Inputs {
    const { silentAfter = 0.25, idle } = this.options;
    const silentTicks = ticksFor(silentAfter, this.world.snapshot.tickRate);
    const inputs = players.map((player) => {
      const onFlood = (problem: Problem): void =>
        this.faults.report('packet', problem.within('the input').toError('host.step'), player);
      // A callback of this very tick may have made the player leave.
      const seat = this.seats.get(player);
      return seat ? seat.takeInput(this.tick + 1, silentTicks, onFlood) : (idle as Json);
    });
    return { players, inputs };
  }

  #send(): void {
    const seats = [...this.seats.values()];
    const newsFor = this.#feed.takeNews();
    for (const seat of seats) seat.outbox?.add(newsFor(seat));
    this.#driver.attempt(() => this.#sendStates(seats.filter((seat) => seat.mayHaveState)));
    for (const seat of seats) {
      for (const packet of seat.takePackets(this.#pace.ticks))
        this.faults.contain('send', () => this.options.send(packet, seat.name), seat.name);
    }
  }

  #sendStates(seats: readonly Seat[]): void {
    if (seats.length === 0 || this.#ticksSinceState < this.world.snapshot.tickRate / STATES_PER_SECOND) return;
    this.#ticksSinceState = 0;
    const stateFor = this.#feed.wholeState(this.#inputs, this.#clipsSince(this.#firstClips));
    for (const seat of seats) {
      const state = stateFor(seat);
      const welcome = (): Uint8Array => pack({ welcome: seat.name, content: this.#content } satisfies Welcome);
      seat.sendState(welcome, state.length > MAX_STREAM_BYTES / 2 ? pack(TOO_LARGE) : state);
    }
  }
}
