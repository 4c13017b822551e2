import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';

it("every flavour of Rapier fits, and the options take that flavour's types", () => {
  const file = fileURLToPath(new URL('rapier-usage.ts', import.meta.url));
  const program = ts.createProgram([file], { strict: true, types: [], module: ts.ModuleKind.Preserve });
  const problems = program.getSemanticDiagnostics(program.getSourceFile(file));
  expect(problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
});
