import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of a program on the PATH. Tests that need one skip without it, except in CI, which must run them all. */
export function findProgram(name: string): string | undefined {
  const path = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  if (!path && process.env.CI) throw new Error(`${name} is not installed. .ci/run lists the packages that have it.`);
  return path;
}
