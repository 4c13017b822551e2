import { filter, map, merge } from 'rxjs';
import type { AnyWorldRule } from '../../operators';
import { interval, nonNegative, object, optional, parse } from '../../parsers';
import { cmd, defineEvent, type Command, type Migration, type Snapshot } from '../../world';
import { asRule } from '../any-world';
import { share } from '../values';

/** With the name of its rule, the kind of the event that says a loss is due. */
const DUE = 'combat/decayDue/';

const migrateEvent: Migration['migrateEvent'] = (event, patch) => {
  if (!event.kind.startsWith(DUE)) return event;
  const rule = patch.translate('rules', event.kind.slice(DUE.length));
  return rule === undefined ? undefined : { ...event, kind: DUE + rule };
};

export interface ThreatDecayOptions {
  /** Seconds between losses, counted from when the entity took a target. Default: 1. */
  readonly every?: number;
  /** The share of each row that is lost each time, from 0 to 1. Default: 0.1. */
  readonly share?: number;
  /** Threat that is lost as well, down to 0. Default: 0. */
  readonly amount?: number;
}

/**
 * The rule that makes old threat count for less than new. A row that reaches 0 stays in its table.
 *
 *     threat, with share 0.5   80   40   20   10
 *
 * @example rules: { decay: threatDecay({ share: 0.05 }) }
 */
export function threatDecay(options: ThreatDecayOptions = {}): AnyWorldRule {
  const parser = object<ThreatDecayOptions>({
    every: optional(interval),
    share: optional(share),
    amount: optional(nonNegative),
  });
  const { every = 1, share: part = 0.1, amount = 0 } = parse('threatDecay', parser, options);

  return asRule((rule) => {
    const due = defineEvent<{ entity: string }>(DUE + rule.name);
    rule.declare({ migrateEvent });
    const wait = (entity: string): Command =>
      cmd.after(every, cmd.emit(due, { entity }), { key: `${due.kind}/${entity}` });
    const decay = (snapshot: Snapshot, id: string): Command[] =>
      snapshot
        .threat(id)
        .filter(({ threat }) => threat > 0)
        .map(({ entity, threat }) => cmd.addThreat(id, entity, -(threat * part + amount), { passive: true }));
    return merge(
      rule.aggro$.pipe(
        filter(({ previous }) => previous === null),
        map(({ entity }) => wait(entity)),
      ),
      rule.on(due).pipe(
        filter(({ snapshot, entity }) => !!snapshot.get(entity)?.target),
        map(({ snapshot, entity }) => [...decay(snapshot, entity), wait(entity)]),
      ),
    );
  });
}
