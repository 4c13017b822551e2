/** The other files of this folder are only compiled. Their assertions, and each expected error, must hold. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const files = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.types.ts'));
const { options } = ts.getParsedCommandLineOfConfigFile(
  'tsconfig.json',
  {},
  { ...ts.sys, onUnRecoverableConfigFileDiagnostic: expect.unreachable },
);
const program = ts.createProgram(
  files.map((name) => join(import.meta.dirname, name)),
  options,
);
const host = { getCanonicalFileName: String, getCurrentDirectory: () => import.meta.dirname, getNewLine: () => '\n' };

test.each(files)('%s compiles', (name) => {
  const problems = ts.getPreEmitDiagnostics(program, program.getSourceFile(join(import.meta.dirname, name)));
  expect(ts.formatDiagnostics(problems, host)).toBe('');
});
