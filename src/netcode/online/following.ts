/** The workings of a client. It follows the host's ticks, and predicts those that the host has yet to decide. */
import { BehaviorSubject } from 'rxjs';
import { parseArgument, Problem, show, type Json } from '../../check';
import { internals, type World } from '../../create-world';
import type { Clip } from '../../world';
import { Driver } from '../driver';
import { isSameInput } from '../packet';
import { Prediction } from '../prediction';
import { contentOf, differenceOf, type Content } from './content';
import { Faults } from './faults';
import { Link } from './link';
import type { Inputs, Message, ViewChange, Welcome, WholeState } from './messages';
import { Pace, type ClientOptions } from './options';
import { isSamePlan, Plans, type Plan } from './plans';
import { dispatchInputs } from './play';
import { ViewReader } from './view/reader';
import { input as inputParser, MAX_INPUT_LEAD, OtherProtocol, readHostPacket } from './wire';

/** Where a client stands with its host. */
export interface ClientStatus {
  /**
   * `joining` until the first state has come, and `resyncing` while it waits for another. `lost` ends as soon as the
   * host is heard again. `refused` is final.
   */
  readonly status: 'joining' | 'playing' | 'resyncing' | 'lost' | 'refused';
  /** A sentence, for all but `joining` and `playing`. */
  readonly reason?: string;
}

/** A client stalls rather than run more ticks than this past the last that the host has decided. */
const MAX_PREDICTION_TICKS = 180;
/** The most ticks that one step simulates, those of a rollback included. */
const MAX_TICKS_A_STEP = 240;
/** A client that is no more than this many ticks early or late corrects by one tick a step. */
const SLIGHTLY = 4;
/** An input is repeated in this many turns, after which it would be late anyway. */
const INPUT_TURNS = 4;
const LOST_SECONDS = 3;

const STATUSES = {
  joining: { status: 'joining' },
  playing: { status: 'playing' },
  lost: { status: 'lost', reason: `Nothing has come from the host for ${LOST_SECONDS} seconds.` },
  wrong: { status: 'resyncing', reason: "This client's hash differs from the host's." },
  cut: { status: 'resyncing', reason: 'The host is starting afresh, after a silence, a reconnect or a restore.' },
} as const satisfies Record<string, ClientStatus>;

export class Following {
  readonly faults = new Faults('client');
  readonly status$ = new BehaviorSubject<ClientStatus>(STATUSES.joining);
  readonly prediction: Prediction<Plan>;
  readonly views: ViewReader;
  readonly #driver: Driver;
  readonly #pace: Pace;
  readonly #link: Link;
  readonly #plans: Plans;
  readonly #content: Content;
  #refusal: ClientStatus | undefined;
  #hasState = false;
  #input: Json;
  /** Where the last step ended, unless that was on a timeline that has since been given up. */
  #wasAt: number | undefined;
  /** How many ticks this step has simulated. */
  #simulated = 0;

  constructor(
    private readonly world: World,
    private readonly options: ClientOptions,
  ) {
    this.#driver = new Driver(world, 'client', 'createClient');
    this.#pace = new Pace(options, world.snapshot.tickRate);
    this.#link = new Link(this.#pace.ticks);
    const plans = (this.#plans = new Plans(options));
    this.#content = contentOf(world, options);
    this.#input = options.idle as Json;
    this.views = new ViewReader(world);
    this.prediction = new Prediction<Plan>(
      world,
      { planAt: (tick) => plans.at(tick), isSame: isSamePlan, play: (plan, previous) => this.#play(plan, previous) },
      plans.at(0),
    );
  }

  receive(packet: unknown): void {
    if (this.#driver.isClosed || this.#refusal) return;
    try {
      this.#link.accept(readHostPacket(packet));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error instanceof OtherProtocol && !this.#link.hasHeard) this.#refuse(`The host's packet ${error.complaint}`);
      else this.faults.report('packet', error.within('packet').toError('client.receive'));
    }
  }

  step(given: unknown): void {
    const input = parseArgument('client.step', 'input', inputParser, given);
    this.#driver.run('step', this.prediction.tick, () => {
      const { prediction } = this;
      this.#link.clock.steps++;
      this.#simulated = 0;
      this.#wasAt = prediction.tick;
      if (!this.#refusal) this.#read();
      if (this.#hasState && !this.#refusal) {
        prediction.correct();
        this.#advance(isSameInput(input, this.#input) ? this.#input : input);
        this.#confirm();
      }
      if (this.#pace.isDue() && !this.#refusal) this.#send();
      const status = this.#status();
      if (status !== this.status$.value) this.status$.next(status);
    });
  }

  close(): void {
    this.#driver.isClosed = true;
    this.prediction.close();
    this.views.view$.complete();
    this.status$.complete();
    this.faults.fault$.complete();
  }

  #status(): ClientStatus {
    const link = this.#link;
    if (this.#refusal) return this.#refusal;
    if (link.clock.steps - link.heardAt > LOST_SECONDS * this.world.snapshot.tickRate) return STATUSES.lost;
    if (!this.#hasState) return STATUSES.joining;
    return !link.isFollowing ? STATUSES.cut : link.isStateWrong ? STATUSES.wrong : STATUSES.playing;
  }

  #refuse(reason: string): void {
    this.#refusal = { status: 'refused', reason };
  }

  #read(): void {
    const link = this.#link;
    try {
      for (let message; !this.#refusal && (message = link.peek()) && this.#canTake(message);) {
        link.shift();
        this.#take(message);
      }
      if (this.views.hasNews) this.#loadView();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      link.abandon();
      this.faults.report('packet', error.within('message').toError('client.step'));
    }
  }

  /** A state waits until the ticks before it are confirmed, so that none of their events is lost. */
  #canTake(message: Message): boolean {
    return !('save' in message && this.#link.isFollowing && this.prediction.confirmed.tick < this.#plans.heardThrough);
  }

  #take(message: Message): void {
    if ('to' in message) {
      if (!this.#link.isFollowing) throw new Problem('tells of ticks before any state.');
      this.#plans.add(message);
    } else if ('view' in message) this.#addView(message);
    else if ('save' in message) this.#load(message);
    else if ('welcome' in message) this.#check(message);
    else if ('refusal' in message) this.#refuse(message.refusal);
  }

  #check({ welcome, content }: Welcome): void {
    const { local } = this.options;
    const difference = differenceOf(content, this.#content);
    if (difference) this.#refuse(difference);
    else if (welcome !== local)
      this.#refuse(`The host knows this client as ${show(welcome)}, but its local is ${show(local)}. Use one name.`);
  }

  #register(clips: readonly Clip[] = []): void {
    for (const clip of clips) this.world.registerClip(clip);
  }

  #load({ save, clips, ...inputs }: WholeState): void {
    const { world } = this;
    try {
      this.#register(clips);
      world.restore(save);
    } catch (error) {
      return this.#refuse(`The host's state does not load here. ${(error as Error).message}`);
    }
    if (!this.#hasState) this.#driver.attempt(() => internals.get(world)!.needExactRestores('createClient'));
    this.#noteState();
    this.#startAt(inputs);
  }

  #addView(change: ViewChange): void {
    if (!change.isWhole && !this.#link.isFollowing) throw new Problem('changes a view that has not been sent.');
    const isRight = this.views.add(change);
    this.#driver.attempt(() => this.#register(change.clips));
    if (change.isWhole) this.#noteState();
    if (!isRight) this.#link.noteWrongHash();
  }

  #loadView(): void {
    const { local, idle } = this.options;
    this.views.load();
    this.prediction.ledger.omitsGenerated = true;
    const players = this.views.isPlaying ? [local] : [];
    const inputs = players.map(() => this.#plans.ownAt(this.world.tick) ?? (idle as Json));
    this.#startAt({ players, inputs }, () => this.views.retell());
  }

  #noteState(): void {
    if (!this.#link.isFollowing) this.#wasAt = undefined;
    this.#link.noteState();
  }

  /** Carries on from the host's state, to which the world has been restored. */
  #startAt(inputs: Inputs, retell?: () => void): void {
    this.#hasState = true;
    this.prediction.startOver(inputs, retell);
    this.#plans.startAt(this.world.tick, inputs);
  }

  #play(plan: Plan, previous: Plan): void {
    const { world } = this;
    const { commands, clips } = plan;
    this.#simulated++;
    if (commands || clips) this.faults.contain('tick', () => (this.#register(clips), world.dispatch(commands ?? [])));
    // The host reports an input that throws. Here it may be only a guess that does.
    dispatchInputs(world, this.options, plan, previous);
    this.faults.contain('tick', () => world.step());
  }

  /** The tick that this step should end on. */
  #goal(hasInputChanged: boolean): number {
    const { heardThrough } = this.#plans;
    const next = (this.#wasAt ?? heardThrough) + 1;
    const target = this.#link.clock.target ?? next;
    const ahead = next - target;
    let goal = next;
    if (Math.abs(ahead) > SLIGHTLY) goal = Math.max(target, next - 1);
    else if (ahead < 0) goal = next + 1;
    // To hold back on a change of input would delay it, or lose a tap.
    else if (ahead > 1 && !hasInputChanged) goal = next - 1;
    return Math.min(Math.max(goal, heardThrough), heardThrough + MAX_PREDICTION_TICKS);
  }

  /** The new input is for the last tick. Any ticks before it, which the client is catching up, have the old one. */
  #advance(input: Json): void {
    const { prediction } = this;
    const goal = this.#goal(input !== this.#input);
    while (prediction.tick < goal && this.#simulated < MAX_TICKS_A_STEP) {
      this.#plans.setOwn(prediction.tick + 1, prediction.tick + 1 === goal ? input : this.#input);
      prediction.advance();
    }
    this.#input = input;
  }

  #confirm(): void {
    const plans = this.#plans;
    this.prediction.confirmThrough(plans.heardThrough, (snapshot) => {
      const hash = plans.hashAt(snapshot.tick);
      if (hash !== undefined && hash !== snapshot.hash()) this.#link.noteWrongHash();
    });
    plans.forgetThrough(this.prediction.confirmed.tick);
  }

  #send(): void {
    const hasInputs = this.#link.isFollowing && this.#plans.isPlaying;
    const lastTick = hasInputs ? this.prediction.tick : 0;
    const count = Math.min(INPUT_TURNS * this.#pace.ticks, MAX_INPUT_LEAD);
    for (const packet of this.#link.packets(hasInputs ? this.#plans.ownChanges(lastTick, count) : [], lastTick))
      this.faults.contain('send', () => this.options.send(packet));
  }
}
