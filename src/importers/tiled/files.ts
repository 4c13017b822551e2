/** Opens a map and the files that it refers to, in either format. */
import { isPlainObject, mustBe, show } from '../../check';
import type { Budget } from '../input/budget';
import { at, fault, messageOf, showPath } from '../input/faults';
import { parseJson } from '../input/json';
import { isFileContents, textOf } from '../input/text';
import type { TiledOptions } from './options';
import { fromXml } from './tmx';

export type Document = Record<string, unknown>;
type Kind = 'map' | 'tileset' | 'template';

/** The field without which a file is not of its kind. Old JSON files have no `type`. */
const ESSENTIAL = { map: 'layers', tileset: 'tilewidth', template: 'object' } as const;

export function documentOf(file: unknown, kind: Kind, budget: Budget): Document {
  const advice = `Save the ${kind} from Tiled, as XML or JSON.`;
  let root = file;
  if (isFileContents(file)) {
    const text = textOf(file);
    budget.spend(text.length);
    root = /^\s*</.test(text) ? fromXml(text) : parseJson(text, advice);
  }
  if (!isPlainObject(root)) throw mustBe(root, `a Tiled ${kind}'s text, bytes or object`, advice).within('the file');
  if ((root.type ?? kind) !== kind) throw fault('the file', `is a ${show(root.type)}, not a Tiled ${kind}. ${advice}`);
  if (!root[ESSENTIAL[kind]])
    throw fault('the file', `has no ${ESSENTIAL[kind]}, so it is not a Tiled ${kind}. ${advice}`);
  return root;
}

/** The path of a file that the file at `base` refers to. */
export function resolve(reference: string, base: string): string {
  const path = reference.replaceAll('\\', '/');
  if (/^([a-z][a-z\d+.-]*:|:?\/)/i.test(path)) return path;
  const [, root = '', rest = ''] = /^([a-z][a-z\d+.-]*:\/\/[^/]*\/|\/|)(.*)$/is.exec(base.replaceAll('\\', '/'))!;
  const parts: string[] = [];
  for (const part of [...rest.split('/').slice(0, -1), ...path.split('/')]) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return root + parts.join('/');
}

/** Reads an external file and hands it to `use`. Errors from either name the file. */
export function withFile<T>(
  read: TiledOptions['read'],
  kind: Kind,
  path: string,
  budget: Budget,
  use: (document: Document) => T,
): T {
  const place = `fromTiled: ${kind} ${showPath(path)}`;
  return at(place, () => {
    if (!read)
      throw fault('the file', "is outside the map. Pass read: (path) => the file's text, or embed it in Tiled.");
    let file: unknown;
    try {
      file = read(path);
    } catch (cause) {
      throw new Error(`${place}: read failed: ${messageOf(cause)}`, { cause });
    }
    if (file === undefined || file === null || file instanceof Promise) {
      throw mustBe(file, "the file's text, bytes or object", 'Load the files first: read cannot wait.').within(
        'the result of read',
      );
    }
    return use(documentOf(file, kind, budget));
  });
}
