import { map, merge } from 'rxjs';
import { toThreat, type AnyWorldRule, type ToThreatOptions } from '../../operators';
import { name, object, optional, parse, positive } from '../../parsers';
import { cmd, type Command, type CommandOf, type Snapshot } from '../../world';
import { asRule } from '../any-world';
import { multiplierOf, share } from '../values';

const REDIRECT = 'redirectThreat';

export interface RedirectOptions {
  /** Who makes the threat. */
  readonly from: string;
  /** Who gets it instead, for as long as it lives. */
  readonly to: string;
  /** From 0 to 1. Default: 1. */
  readonly share?: number;
  /** Seconds. Default: until `cmd.unmodify(from, 'redirectThreat')`. */
  readonly duration?: number;
}

/** The command that passes the threat that one entity makes from now on to another. Needs the rule `modifiedThreat`. */
export function redirectThreat(options: RedirectOptions): CommandOf<'modify', never> {
  const parser = object<RedirectOptions>({
    from: name,
    to: name,
    share: optional(share),
    duration: optional(positive),
  });
  const { from, to, share: part = 1, duration } = parse('redirectThreat', parser, options);
  return cmd.modify(from, REDIRECT, { data: { to, share: part }, duration });
}

function modified(snapshot: Snapshot, command: CommandOf<'addThreat'>): Command[] {
  const { id, source } = command;
  const maker = snapshot.get(source)!;
  const amount = command.amount * multiplierOf('modifiedThreat', maker, 'threat');
  const redirect = maker.modifiers[REDIRECT]?.data as { to: string; share: number } | undefined;
  if (!redirect || !snapshot.isEnemy(id, redirect.to)) return [cmd.addThreat(id, source, amount)];
  const passed = amount * redirect.share;
  return [cmd.addThreat(id, source, amount - passed), cmd.addThreat(id, redirect.to, passed)];
}

/**
 * Takes the place of the standard `threat` rule. The threat of damage and healing is multiplied by the `threat` of its
 * maker's effects, and by the `data.threat` of its other modifiers, and then follows any `redirectThreat`.
 *
 * @example rules: { threat: modifiedThreat() }
 */
export function modifiedThreat(options?: ToThreatOptions): AnyWorldRule {
  const standard = toThreat(options);
  return asRule((rule) => {
    rule.declare({ name: 'modifiedThreat' });
    return merge(rule.sensorDetect$, rule.sensorLose$, rule.damage$, rule.heal$).pipe(
      standard,
      map((command) =>
        command.type === 'addThreat' && command.amount > 0 ? modified(rule.snapshot, command) : command,
      ),
    );
  });
}
