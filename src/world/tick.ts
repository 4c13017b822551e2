/** One tick, in order. To settle is to let the rules answer the events so far, round after round, until none does. */
import { schema } from './features';
import { characters, walkers } from './features/characters';
import { clips } from './features/clips';
import { health } from './features/health';
import { hitboxes } from './features/hitboxes';
import { hits } from './features/hits';
import { modifiers } from './features/modifiers';
import { movement } from './features/movement';
import { pools } from './features/pools';
import { sensors } from './features/sensors';
import { stats } from './features/stats';
import { threat } from './features/threat';
import { timers } from './features/timers';
import { triggers } from './features/triggers';
import { turning } from './features/turning';
import { Issued, Phase, TickContext, unlinkDeparted, type Batch } from './kernel';

/** Runs the rules at the settle points. */
export interface Settler {
  settle(): void;
  /** Announces `beforeMove$`, and then settles. */
  settleBeforeMove(): void;
  /** Announces `tick$`, from which the events of the move are piped, and then settles. */
  settleMove(batches: readonly Batch[]): void;
  /** Announces `think$` or `act$`, and then settles. */
  settlePhase(kind: 'think' | 'act', fields?: object): void;
}

/** Applies one round of commands. */
export function applyRound(context: TickContext, commands: readonly Issued[]): void {
  if (commands.length === 0) return;
  schema.applyAll(context, commands);
  stats.systems.report(context);
  hits.systems.land(context);
  health.systems.applyChanges(context);
  unlinkDeparted(context);
  context.cause = undefined;
}

export function runTick(context: TickContext, dispatched: readonly Issued[], rules: Settler): void {
  const { head } = context.state;

  head.tick++;
  head.phase = Phase.commands;
  pools.systems.finish(context);
  modifiers.systems.expire(context);
  applyRound(context, [...timers.systems.takeDue(context), ...dispatched]);
  stats.systems.report(context); // Modifiers also expire on ticks that have no commands.
  rules.settle();
  rules.settleBeforeMove();

  head.phase = Phase.moved;
  const rootMotion = clips.systems.advance(context);
  turning.systems.turn(context);
  const cache = context.cache(); // The move keeps its vectors up to date.
  movement.systems.move(context, cache, rootMotion, walkers);
  triggers.systems.find(context, cache);
  sensors.systems.look(context, cache);
  rules.settleMove(context.takeBatches());
  characters.systems.expireJumps(context);

  hitboxes.systems.test(context);
  head.phase = Phase.tested;
  do {
    hits.systems.land(context);
    rules.settle();
  } while (hitboxes.systems.admitMore(context));
  hitboxes.systems.removeSpent(context);
  rules.settle();

  head.phase = Phase.thought;
  rules.settlePhase('think', { review: threat.systems.review(context) });
  rules.settlePhase('act');

  head.phase = Phase.done;
  context.endTick();
}
