import type { OperatorFunction } from 'rxjs';
import { nonNegative, object, optional, parse } from '../check';
import { flatMap } from '../streams/flat-map';
import { cmd, type CommandOf, type EventOf, type Snapshot } from '../world';

export interface ToThreatOptions {
  /** Threat for each point of health restored, split between the enemies engaged with the healed. Default: 0.5. */
  readonly healing?: number;
}

type ThreatEvent = EventOf<'sensorDetect' | 'sensorLose' | 'damage' | 'heal'>;
type ThreatCommand = CommandOf<'addThreat' | 'clearThreat'>;

const PASSIVE = { passive: true };

/** Whether `id` is alive, keeps a threat table, and would put `other` in it. */
function minds(snapshot: Snapshot, id: string, other: string | null): other is string {
  return snapshot.hasThreatTable(id) && snapshot.isEnemy(id, other);
}

function commandsFor(event: ThreatEvent, healing: number): ThreatCommand[] {
  const { snapshot } = event;
  switch (event.kind) {
    case 'sensorDetect':
      return minds(snapshot, event.owner, event.entity) ? [cmd.addThreat(event.owner, event.entity, 0, PASSIVE)] : [];
    case 'sensorLose': {
      const isLost = minds(snapshot, event.owner, event.entity) && !snapshot.isSensed(event.entity, event.owner);
      return isLost ? [cmd.clearThreat(event.owner, event.entity, PASSIVE)] : [];
    }
    case 'damage':
      return minds(snapshot, event.target, event.source)
        ? [cmd.addThreat(event.target, event.source, event.amount)]
        : [];
    case 'heal': {
      const { source, target, amount } = event;
      if (source === null || amount * healing === 0) return [];
      const enemies = snapshot.engagedWith(target).filter((enemy) => snapshot.isEnemy(enemy, source));
      return enemies.map((enemy) => cmd.addThreat(enemy, source, (amount * healing) / enemies.length));
    }
  }
}

/**
 * Keeps threat tables. A sensed enemy joins at 0, and leaves when the last sensor loses it unless it has attacked.
 * Damage adds its amount. Healing adds half of what it restored, split between the enemies engaged with the healed.
 *
 *     sensorDetect$   s-------
 *     damage$         ---d----
 *     sensorLose$     ------l-
 *     toThreat()      0--+--x-
 *
 * @example merge(rule.sensorDetect$, rule.sensorLose$, rule.damage$, rule.heal$).pipe(toThreat())
 */
export function toThreat(options: ToThreatOptions = {}): OperatorFunction<ThreatEvent, ThreatCommand> {
  const { healing = 0.5 } = parse('toThreat', object<ToThreatOptions>({ healing: optional(nonNegative) }), options);
  return flatMap((event) => commandsFor(event, healing));
}
