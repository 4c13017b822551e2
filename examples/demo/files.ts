import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

/** npm runs a script in the package's folder, but a path is typed from the folder that npm was called in. */
const folder = (process.env.npm_lifecycle_event === 'demo' && process.env.INIT_CWD) || '.';

/** A file's bytes, from which the importers work out its encoding. */
export function read(path: string): Uint8Array {
  const found = statSync(resolve(folder, path), { throwIfNoEntry: false });
  if (!found?.isFile()) throw new Error(`${path} ${found ? 'is not a file' : 'does not exist'}.`);
  return readFileSync(resolve(folder, path));
}
