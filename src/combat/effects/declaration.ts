/** What effects need of their world, and how they survive a patch. */
import { show } from '../../parsers';
import type { Declaration, Need } from '../../streams';
import { cmd, type Command, type Patch, type Snapshot } from '../../world';
import { renameIn } from '../definitions';
import { application, dispelling, type EffectDefinition } from './effect';
import { modifierKey, timerKey } from './entity-effects';
import { instances } from './instances';

function needsOf(effect: EffectDefinition): Need[] {
  const by = (field: string): string => `The ${field} of the effect ${show(effect.name)}`;
  const staged = (stage: string, group: 'damage' | 'heal', ...fields: (keyof EffectDefinition)[]): Need[] =>
    fields.filter((field) => effect[field] !== undefined).map((field) => ({ by: by(field), stage, group }));
  return [
    ...staged('effectDamage', 'damage', 'absorb', 'damageDealt', 'damageTaken'),
    ...staged('effectHealing', 'heal', 'healingDealt', 'healingTaken'),
    ...(effect.threat === undefined ? [] : [{ by: by('threat'), rule: 'modifiedThreat' }]),
  ];
}

function migrate(snapshot: Snapshot, patch: Patch): Command[] {
  return snapshot.rows(instances).flatMap(([id, saved]) => {
    const kept = (patch.replaced.includes(id) ? [] : saved).flatMap((instance) => {
      const effect = patch.need('effects', instance.effect);
      return effect === undefined ? [] : { ...instance, effect };
    });
    if (kept.length === saved.length && kept.every(({ effect }, i) => effect === saved[i]!.effect)) return [];
    const modifiers = snapshot.get(id)?.modifiers ?? {};
    const moved = saved.flatMap(({ effect }) => {
      const [now, modifier] = [patch.translate('effects', effect), modifiers[modifierKey(effect)]];
      const ends = kept.filter((instance) => instance.effect === now).map(({ until = Infinity }) => until);
      if (!modifier || ends.length === 0) return [];
      const duration = (Math.max(...ends) - snapshot.tick) / snapshot.tickRate;
      return cmd.modify(id, modifierKey(now!), { ...modifier, duration: duration === Infinity ? undefined : duration });
    });
    return [
      ...saved.map(({ effect }) => cmd.unmodify(id, modifierKey(effect))),
      ...moved,
      ...(kept.length > 0
        ? [cmd.setRow(instances, id, kept)]
        : [cmd.setRow(instances, id, undefined), cmd.cancel(timerKey(id))]),
    ];
  });
}

export function declarationOf(definitions: readonly EffectDefinition[]): Declaration {
  const inApply = renameIn(application, 'effect', 'effects');
  const inDispel = renameIn(dispelling, 'what', 'effects', true);
  return {
    name: 'effects',
    needs: definitions.flatMap(needsOf),
    content: { kind: 'effects', names: definitions.map(({ name }) => name) },
    migrate,
    migrateEvent: (event, patch) => (event.kind === dispelling.kind ? inDispel : inApply)(event, patch),
  };
}
