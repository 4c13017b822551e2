/** An ESLint rule that refuses an import of a later layer, and any circle of imports. Type imports count too. */
import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

const source = resolve(import.meta.dirname, '../src');
const nameOf = (file) => relative(source, file).replaceAll('\\', '/').replace(/\.ts$/, '');

function fileOf(importer, specifier) {
  const own = /^rx-combat(?:\/(.+))?$/.exec(specifier);
  if (!own && !specifier.startsWith('.')) return undefined;
  const base = own ? resolve(source, own[1] ?? '.') : resolve(dirname(importer), specifier);
  return [`${base}.ts`, resolve(base, 'index.ts')].find(existsSync);
}

/** The chain of imports that leads from one file to another, if any does. */
function chain(from, to, seen) {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const next of importsOf(from)) {
    const rest = chain(next, to, seen);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

const known = new Map();

function importsOf(file) {
  const text = readFileSync(file, 'utf8');
  if (known.get(file)?.text !== text) {
    const files = ts.preProcessFile(text).importedFiles.flatMap(({ fileName }) => fileOf(file, fileName) ?? []);
    known.set(file, { text, files });
  }
  return known.get(file).files;
}

/** The folders of the features, in the order of the list that composes them. */
export function featureFolders() {
  const text = readFileSync(resolve(source, 'world/features/index.ts'), 'utf8');
  const listed = /FEATURES = \[([^\]]*)\]/.exec(text)[1].match(/\w+/g);
  return listed.map(
    (name) => `world/features/${new RegExp(`import \\{ ${name}\\b[^}]*\\} from './([\\w-]+)'`).exec(text)[1]}`,
  );
}

function complaintOf(layers, from, to) {
  // The longest match, so that `world/kernel` is not taken for `world`.
  const layerOf = (name) =>
    layers.filter((layer) => `${name}/`.startsWith(`${layer}/`)).sort((a, b) => b.length - a.length)[0];
  const [own, other] = [layerOf(from), layerOf(to)];
  if (!own) return `${from} is in no layer. Add its folder to eslint.config.js.`;
  if (layers.indexOf(other) > layers.indexOf(own)) return `${own} comes before ${other}, so it may not import it.`;
  const isFeature = other?.startsWith('world/features/');
  return isFeature && other !== own && to !== `${other}/index` ? `Import ${other} through its index.` : undefined;
}

export const importOrder = {
  meta: { type: 'problem', schema: [{ type: 'array', items: { type: 'string' } }] },
  create({ filename, options: [layers], report }) {
    const seen = new Set();
    const check = ({ source: node }) => {
      const target = node && fileOf(filename, node.value);
      if (!target) return;
      const circle = chain(target, filename, seen);
      const message =
        complaintOf(layers, nameOf(filename), nameOf(target)) ??
        (circle && `These imports form a circle: ${[filename, ...circle].map(nameOf).join(' → ')}.`);
      if (message) report({ node, message });
    };
    const kinds = [
      'ImportDeclaration',
      'ExportNamedDeclaration',
      'ExportAllDeclaration',
      'ImportExpression',
      'TSImportType',
    ];
    return Object.fromEntries(kinds.map((kind) => [kind, check]));
  },
};
