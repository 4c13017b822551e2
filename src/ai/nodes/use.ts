import { filter, map } from 'rxjs';
import { abilityStatus, useAbility, type AbilityDefinition, type Aim } from '../../combat';
import { isPlainObject, mustBe, parseArgument, type Parser } from '../../parsers';
import type { Given, Place } from '../context';
import { defineNode, inside, reader, type Node } from '../node';
import type { Progress } from '../progress';
import { listen } from './events';
import { place } from './travel';

const definition: Parser<AbilityDefinition> = (value) => {
  if (!isPlainObject(value) || typeof value['name'] !== 'string') throw mustBe(value, 'made by defineAbility');
  return value as unknown as AbilityDefinition;
};

function aimAt(on: Place): Aim {
  return typeof on === 'object' && on !== null ? { point: on } : { target: on };
}

function isUsing(progress: Progress | null | undefined): boolean {
  if (progress?.node === 'parallel') return progress.children.some(isUsing);
  return !!progress && ('child' in progress ? isUsing(progress.child) : progress.node === 'use');
}

export function use(ability: AbilityDefinition, on?: Given<Place>): Node {
  const { name } = parseArgument('b.use', 'ability', definition, ability);
  const read = reader('b.use', 'on', place, on);

  return defineNode((site) => {
    site.needs.push({ by: 'b.use', rule: 'abilities' });
    const takeEnding = listen(inside(site, 'use'), (me) =>
      me.ability$.pipe(
        filter((event) => event.ability === name && event.type !== 'start'),
        map(({ type }) => type),
      ),
    );
    return (turn, saved) => {
      const { id } = turn;
      const progress = turn.resume('use', saved);
      const ending = takeEnding(turn);
      if (progress?.ability === name) {
        if (ending) return ending === 'finish' ? 'succeeded' : 'failed';
        // A cast that has begun is sure to end with an event. One that no rule took up never would.
        if (turn.tick > progress.since + 1) return progress;
        return abilityStatus(turn.snapshot, id, ability).progress === undefined ? 'failed' : progress;
      }
      turn.stop(progress);
      const { charges, cooldown } = abilityStatus(turn.world, id, ability);
      if (charges < 1 && !turn.isDue(turn.after(cooldown))) {
        turn.trace?.skipped({ reason: 'cooldown', ability: name, until: turn.after(cooldown) });
        return 'skipped';
      }
      // A function that finds nobody must not fall back on the entity's own target.
      const aim = aimAt(on === undefined ? on : (read(turn) ?? null));
      const { refusal } = abilityStatus(turn.snapshot, id, ability, aim);
      // The cast of a branch that this one interrupts will have been stopped by the time that it starts.
      const mayStart = refusal === undefined || (refusal === 'casting' && isUsing(turn.member.mind?.progress));
      if (!mayStart) {
        turn.trace?.skipped({ reason: 'refused', ability: name, refusal });
        return 'skipped';
      }
      turn.commands.push(useAbility(id, ability, aim));
      return { node: 'use', ability: name, since: turn.tick };
    };
  });
}
