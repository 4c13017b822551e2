import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Real exports. Each has a licence of its own, so they are kept beside the repository; without them their tests skip. */
const folder = fileURLToPath(new URL('../../../shared/samples/', import.meta.url));

export const hasSamples = existsSync(folder);

export const sample = (path: string) => readFileSync(folder + path, 'utf8');
