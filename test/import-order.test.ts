import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

test.each([
  ['world/kernel/state', '../features/clips', 'world/kernel comes before world/features/clips'],
  ['world/features/modifiers/active', '../clips', 'world/features/modifiers comes before world/features/clips'],
  ['world/features/clips/state', '../modifiers/active', 'Import world/features/modifiers through its index'],
  ['world/features/clips/state', './playing', 'circle: world/features/clips/state → world/features/clips/playing → '],
  ['geometry/shapes/box', '../queries/pair', 'geometry/shapes comes before geometry/queries'],
  ['streams/hub', 'rx-combat', 'streams comes before index'],
  ['world/features/clips/state', '../modifiers', undefined],
])('the linter judges a type import in %s of %s', async (file, specifier, message) => {
  const text = `import type { Thing } from '${specifier}';\nexport type Own = Thing;\n`;
  const [{ messages }] = await eslint.lintText(text, { filePath: `src/${file}.ts` });
  expect(messages.map((found) => found.message)).toEqual(message ? [expect.stringContaining(message)] : []);
});
