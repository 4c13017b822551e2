/**
 * Runs a world ahead of what is known, for a rollback session or a client.
 *
 * A plan is all that a tick is given from outside. Until a tick is confirmed its plan may be a guess, so its snapshot is
 * kept; when the plan changes, the world goes back to the tick before and runs again.
 */
import { Subject } from 'rxjs';
import type { World } from '../create-world';
import type { Snapshot } from '../world';
import { Ledger } from './ledger';

export interface Planner<Plan> {
  /** The real plan if it is known, and otherwise the best guess. */
  planAt(tick: number): Plan;
  isSame(a: Plan, b: Plan): boolean;
  /** Steps the world by one tick, and does not throw. */
  play(plan: Plan, previous: Plan): void;
}

/** A tick as it last ran. */
interface Run<Plan> {
  readonly snapshot: Snapshot;
  readonly plan: Plan;
}

export class Prediction<Plan> {
  readonly rollback$ = new Subject<{ readonly from: number; readonly to: number }>();
  /** The confirmed tick, then each tick since. */
  #runs: Run<Plan>[];

  /** @param plan - What counts as the plan of the world's present tick. */
  constructor(
    private readonly world: World,
    private readonly planner: Planner<Plan>,
    plan: Plan,
    readonly ledger = new Ledger(),
  ) {
    this.#runs = [{ snapshot: world.snapshot, plan }];
  }

  get confirmed(): Snapshot {
    return this.#runs[0]!.snapshot;
  }

  get tick(): number {
    return this.confirmed.tick + this.#runs.length - 1;
  }

  advance(): void {
    const plan = this.planner.planAt(this.tick + 1);
    this.planner.play(plan, this.#runs[this.#runs.length - 1]!.plan);
    this.#runs.push({ snapshot: this.world.snapshot, plan });
  }

  /** Runs again from the first tick whose plan is not what it was taken to be. */
  correct(): void {
    const { tick, planner } = this;
    const wrong = this.#runs.findIndex(
      ({ snapshot, plan }, i) => i > 0 && !planner.isSame(plan, planner.planAt(snapshot.tick)),
    );
    if (wrong < 0) return;
    const { snapshot } = this.#runs[wrong - 1]!;
    this.world.restore(snapshot);
    this.#runs.length = wrong;
    this.ledger.rollBackTo(snapshot.tick);
    this.rollback$.next({ from: tick, to: snapshot.tick });
    while (this.tick < tick) this.advance();
  }

  /** Makes final the ticks that have run, up to this one. `note` sees each before its events are confirmed. */
  confirmThrough(tick: number, note: (snapshot: Snapshot, plan: Plan) => void): void {
    while (this.#runs.length > 1 && this.confirmed.tick < tick) {
      this.#runs.shift();
      const { snapshot, plan } = this.#runs[0]!;
      note(snapshot, plan);
      this.ledger.confirm(snapshot.tick);
    }
  }

  /**
   * Gives up every prediction, since the world has been restored to a tick that is known to be right.
   *
   * @param retell - Emits the events that really led there, if they are known. All others up to there are retracted.
   */
  startOver(plan: Plan, retell?: () => void): void {
    const [from, { snapshot }] = [this.tick, this.world];
    this.ledger.rollBackTo(-1);
    this.#runs = [{ snapshot, plan }];
    if (snapshot.tick < from) this.rollback$.next({ from, to: snapshot.tick });
    retell?.();
    this.ledger.confirmThrough(snapshot.tick);
  }

  close(): void {
    this.ledger.close();
    this.rollback$.complete();
  }
}
