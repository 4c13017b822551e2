import { expect, test } from 'vitest';
import { keepConstants } from '../scripts/keep-constants';

test('a top-level variable that is only read becomes a constant, and no other text changes', () => {
  const rest = 'function f(b) {\n  var c = [a, { a }, -a];\n  b[a] = b.x = `\nvar d = 1`;\n}\nlet e = a;';
  expect(keepConstants(`var a = 1;\n// var\nvar A = class {}, z = 2;\n${rest}`)).toBe(
    `const a = 1;\n// var\nconst A = class {}, z = 2;\n${rest}`,
  );
});

test.each([
  'a = 2',
  'a ??= 2',
  'a++',
  '--a',
  '(a) += 1',
  '[, [a]] = x',
  '[...a] = x',
  '[a = 1] = x',
  '({ a } = x)',
  '({ b: a } = x)',
  '({ ...a } = x)',
  'for (a of x);',
  'for ([a] in x);',
])('it stays a variable after %s', (write) => {
  const code = `var b = 0, a = 1;\nvar later;\nfunction f(x) { ${write} }`;
  expect(keepConstants(code)).toBe(code);
});
