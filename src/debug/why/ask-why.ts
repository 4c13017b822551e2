import { integerFrom, name, object, optional, parseArgument } from '../../check';
import type { World } from '../../create-world';
import type { Dimensions } from '../../geometry/vector';
import { aWholeWorld } from '../parsers';
import type { Idle, Missed, Unseen } from './answers';
import { whyIdle } from './idle';
import { Memory } from './memory';
import { whyMissed } from './missed';
import { whyUnseen } from './unseen';

export interface AskWhyOptions {
  /** How many ticks it remembers. Default: 600. */
  readonly historyTicks?: number;
}

/** Answers questions about what did not happen, as of the world's last whole tick. */
export interface Why<D extends Dimensions = Dimensions> {
  /** Why the latest attack of `attacker` did not hurt `target`, or `undefined` if it did. */
  missed(attacker: string, target: string): Missed<D> | undefined;
  /** Why no sensor of `owner` senses `target`, or `undefined` if one does. */
  unseen(owner: string, target: string): Unseen | undefined;
  /** For each branch of its behaviour that an entity would rather run than the running one, why it does not. */
  idle(id: string): Idle[];
  /** Stops listening to the world. Disposing of the world does that too. */
  dispose(): void;
}

/**
 * Watches a world, so that you can ask why an attack missed, why a guard sees nobody or why an enemy stands still. It
 * changes no outcome, knows only the ticks after this call, and forgets those that are rolled back.
 *
 * @example
 * const why = askWhy(world);
 * world.step(10);
 * why.missed('hero', 'orc')?.text; // 'blade passed 0.1 short of orc on tick 7'
 */
export function askWhy<D extends Dimensions, Data>(world: World<D, Data>, options: AskWhyOptions = {}): Why<D> {
  const observed = parseArgument('askWhy', 'world', aWholeWorld, world);
  const parser = object<AskWhyOptions>({ historyTicks: optional(integerFrom(1)) });
  const { historyTicks = 600 } = parseArgument('askWhy', 'options', parser, options);
  const memory = new Memory(observed, historyTicks);
  const idOf = (method: string, argument: string, id: string): string => {
    if (!memory.isDisposed) return parseArgument(`why.${method}`, argument, name, id);
    throw new Error(`why.${method}: it has been disposed. Make another with askWhy.`);
  };
  return {
    missed: (attacker, target) =>
      whyMissed(memory, memory.latest.tick, idOf('missed', 'attacker', attacker), idOf('missed', 'target', target)) as
        Missed<D> | undefined,
    unseen: (owner, target) =>
      whyUnseen(memory, memory.latest, idOf('unseen', 'owner', owner), idOf('unseen', 'target', target)),
    idle: (id) => whyIdle(memory, memory.latest, idOf('idle', 'id', id)),
    dispose: () => memory.dispose(),
  };
}
