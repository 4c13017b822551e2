import { applyEffect, cmd, combatKit, createWorld, defineAbility, defineClip, defineEffect, reload } from 'rx-combat';
import { sphere, useAbility, type EntityDefinition } from 'rx-combat';
import { parseContent } from 'rx-combat/importers';
import { map } from 'rxjs';
import file from '../fixtures/content/entities.json';

// Entities from a JSON file are accepted, as they are or spread.
createWorld({ dimensions: 2, entities: [file.wall, { ...file.wall, id: 'other', position: [9, 0] }] });
createWorld({ dimensions: 2, entities: file.cast });

// What is written in code is still checked.
// @ts-expect-error A vector of another length.
createWorld({ dimensions: 2, entities: [{ id: 'a', position: [0, 0, 0] }] });
// @ts-expect-error A misspelt body.
createWorld({ dimensions: 2, entities: [{ id: 'a', body: 'statc' }] });
// @ts-expect-error A misspelt field.
createWorld({ dimensions: 2, entities: [{ id: 'a', helth: 3 }] });
// @ts-expect-error The same beside a spread.
createWorld({ dimensions: 2, entities: [{ ...file.wall, position: [0, 0, 0] }] });
declare const flier: EntityDefinition<3>;
// @ts-expect-error An entity of another world.
createWorld({ dimensions: 2, entities: [flier] });

// A definition written with numbers and functions keeps them in its type.
export const seconds: number | undefined = defineEffect({ name: 'slow', duration: 2 }).duration;
export const wait: number | undefined = defineAbility({ name: 'dash', cooldown: 2 }).cooldown;

const burn = defineEffect({ name: 'burn', period: 1, stacking: 'longest', onPeriod: [{ damage: { stat: 'power' } }] });
const bolt = defineAbility({
  name: 'bolt',
  target: 'enemy',
  cooldown: { stat: 'slowness' },
  onFinish: ({ entity, target }) => applyEffect(target, burn, { source: entity }),
});
// @ts-expect-error A misspelt action.
defineEffect({ name: 'bad', onStart: [{ damge: 3 }] });

const jab = defineClip({
  name: 'jab',
  duration: 1,
  hitboxes: [{ name: 'fist', from: 0, to: 1, shape: sphere(1), offset: [1, 0] }],
});
const world = createWorld({ dimensions: 2, ...combatKit({ clips: [jab], effects: [burn], abilities: [bolt] }) });
world.dispatch(useAbility('a', bolt, { damage: 3 }));

const content = parseContent('{}');
const kit = combatKit<3>({
  ...content,
  rules: { home: (rule) => rule.death$.pipe(map(({ entity }) => cmd.teleport(entity, [0, 0, 0]))) },
  resolve: { heal: { half: (heal) => ({ ...heal, amount: heal.amount / 2 }) } },
});
reload(createWorld({ dimensions: 3, entities: [{ ...content.archetypes.mage, position: [0, 0, 0] }], ...kit }), kit);
