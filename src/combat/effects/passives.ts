/** The effects that entities have from the start of each life, by `givenTo`. */
import { EMPTY, filter, map, merge, type Observable } from 'rxjs';
import type { RuleContext } from '../../streams';
import type { Command } from '../../world';
import { applyEffect, type EffectDefinition } from './effect';
import { instances } from './instances';

export function passives(rule: RuleContext, definitions: readonly EffectDefinition[]): Observable<Command[]> {
  const given = definitions.filter(({ givenTo }) => givenTo?.length);
  if (given.length === 0) return EMPTY;

  function give(id: string): Command[] {
    const has = (name: string): boolean =>
      !!rule
        .table(instances)
        .get(id)
        ?.some(({ effect }) => effect === name);
    return given
      .filter(({ name, givenTo }) => givenTo!.some((tag) => rule.snapshot.hasTag(id, tag)) && !has(name))
      .map(({ name }) => applyEffect(id, name, { source: id }));
  }

  return merge(
    merge(rule.spawn$, rule.revive$).pipe(map(({ entity }) => give(entity))),
    // The entities of tick 0 never spawn.
    rule.beforeMove$.pipe(
      filter(({ tick }) => tick === 1),
      map(({ snapshot }) => snapshot.ids().flatMap(give)),
    ),
  );
}
