import type { TestOptions } from 'rx-combat/debug';
import type { Example } from '../catalog';

/** How a copied test, once saved in the repository's marbles/, gets a world like an example's. */
export function testFor({ folder, scene, dropped, isFull }: Example): TestOptions {
  if (!dropped) {
    return {
      imports: `import { scene } from '../examples/${folder}/scene';`,
      world: `createWorld(scene${isFull ? '.full!' : ''}.options)`,
    };
  }
  const fields = JSON.stringify({ ...scene.options, rules: undefined }).slice(1, -1);
  return { imports: `import { rules } from '../examples/${folder}/game';`, world: `createWorld({ rules, ${fields} })` };
}
