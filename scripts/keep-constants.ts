/**
 * esbuild writes every top-level `const` and `class` as a `var`. An engine then reads each one afresh at every use, and
 * cannot fold a number or inline a function for good. This turns back those that are never assigned again.
 */
import ts from 'typescript';

function isTarget(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isBinaryExpression(parent)) {
    const { kind } = parent.operatorToken;
    return parent.left === node && kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
  }
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    return parent.operator === ts.SyntaxKind.PlusPlusToken || parent.operator === ts.SyntaxKind.MinusMinusToken;
  }
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
  const patterns = [ts.isArrayLiteralExpression, ts.isObjectLiteralExpression, ts.isParenthesizedExpression];
  const parts = [ts.isPropertyAssignment, ts.isShorthandPropertyAssignment, ts.isSpreadElement, ts.isSpreadAssignment];
  return [...patterns, ...parts].some((is) => is(parent)) && isTarget(parent);
}

export function keepConstants(code: string): string {
  const file = ts.createSourceFile('chunk.js', code, ts.ScriptTarget.Latest, true);
  // By name, whatever the scope: to leave a `var` alone is always safe.
  const assigned = new Set<string>();
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node) && isTarget(node)) assigned.add(node.text);
    node.forEachChild(visit);
  };
  visit(file);
  const isConstant = ({ name, initializer }: ts.VariableDeclaration): boolean =>
    ts.isIdentifier(name) && initializer !== undefined && !assigned.has(name.text);
  const starts = file.statements
    .filter((node) => ts.isVariableStatement(node) && node.declarationList.declarations.every(isConstant))
    .map((node) => node.getStart())
    .filter((start) => code.startsWith('var ', start));
  return [0, ...starts.map((start) => start + 'var'.length)]
    .map((from, i) => code.slice(from, starts[i]))
    .join('const');
}
