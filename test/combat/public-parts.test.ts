import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const source = fileURLToPath(new URL('../../src', import.meta.url));

/** The modules that `rx-combat` re-exports whole, so that whatever they give is public. */
const PUBLIC = [...readFileSync(join(source, 'index.ts'), 'utf8').matchAll(/export \* from '\.\/(\w+)'/g)].map(
  ([, folder]) => folder,
);

/** What a file in src/combat imports that a game could not. */
function privateImports(file: string, text: string): string[] {
  return [...text.matchAll(/(?:from|import)\s*\(?'([^']+)'/g)]
    .map(([, specifier]) => specifier!)
    .filter((specifier) => {
      if (!specifier.startsWith('.')) return specifier !== 'rxjs';
      const target = relative(source, resolve(dirname(file), specifier));
      return !/^combat[\\/]/.test(target) && target !== 'parsers' && !PUBLIC.includes(target);
    });
}

test('the combat rules are written with public exports alone', () => {
  const folder = join(source, 'combat');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  expect(files.length).toBeGreaterThan(20);
  for (const file of files) {
    const text = readFileSync(join(folder, file), 'utf8');
    expect(privateImports(join(folder, file), text), file).toEqual([]);
    expect(text, file).not.toContain('stateOf');
  }
});

test('that check tells an index from the internals behind it', () => {
  const text = "import { cmd } from '../world';\nimport type { State } from '../world/state';\nimport 'immer';";
  expect(privateImports(join(source, 'combat/new.ts'), text)).toEqual(['../world/state', 'immer']);
});
