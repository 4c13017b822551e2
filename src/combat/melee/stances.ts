/** Tags that follow a fighter's stick, such as guarding by holding back. They are one modifier, with the key `stance`. */
import { map, merge, type Observable } from 'rxjs';
import { mustBe, type Parser } from '../../parsers';
import type { RuleContext } from '../../streams';
import { cmd, type Command } from '../../world';
import { asFaced, sticks, type Tilt } from './stick';

export const stanceDigits: Parser<string> = (value) => {
  if (typeof value === 'string' && /^[1-9]{1,9}$/.test(value)) return value;
  throw mustBe(value, 'a string of the digits of a number pad, with 6 as forward', 'Write "123" for any way down.');
};

/** It looks before the move, for that tick's presses, and again after it, in case a fighter has turned round. */
export function holdStances(rule: RuleContext, stances: Readonly<Record<string, string>>): Observable<Command[]> {
  const table = rule.table(sticks);

  function follow([id, tilts]: [string, readonly Tilt[]]): Command | [] {
    const { snapshot } = rule;
    const digit = String(asFaced(snapshot, id, tilts.slice(-1))[0]!.digit);
    const { alive, modifiers } = snapshot.get(id)!;
    const tags = Object.keys(stances).filter((tag) => alive && stances[tag]!.includes(digit));
    const current = modifiers['stance']?.tags ?? [];
    if (tags.length === current.length && tags.every((tag) => current.includes(tag))) return [];
    return tags.length > 0 ? cmd.modify(id, 'stance', { tags }) : cmd.unmodify(id, 'stance');
  }

  return merge(rule.beforeMove$, rule.tick$).pipe(map(() => table.entries().flatMap(follow)));
}
