/** Runs every benchmark, or those named on the command line, and prints one table. */
import type { Row } from './row';

const all = ['sensors', 'rays', 'vision', 'battle', 'scaling', 'netcode', 'memory', 'size', 'importers', 'playground'];
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;

const rows: Row[] = [];
for (const name of chosen) {
  console.error(`${name}…`);
  const { default: run } = (await import(`./${name}.ts`)) as { default: () => Promise<Row[]> };
  rows.push(...(await run()));
}
for (const row of rows) console.log(Object.values(row).join(' | '));
