/** Runs every benchmark, or those named on the command line, and prints one table. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { Row } from './row';

const ALL = [
  'sensors',
  'rays',
  'meshes',
  'crowds',
  'characters',
  'navigation',
  'storm',
  'hash',
  'plague',
  'blades',
  'survivors',
  'vision',
  'battle',
  'stats',
  'release',
  'scaling',
  'stress',
  'netcode',
  'online',
  'memory',
  'size',
  'importers',
  'playground',
];
const COLUMNS = ['work', 'ours', 'peer', 'result', 'target'] as const;

/** Each has a process of its own, so that none inherits another's heap. Its sides share that process. */
async function runApart(name: string): Promise<Row[]> {
  console.error(`${name}…`);
  const child = fork(fileURLToPath(import.meta.url), [name], { execArgv: [...process.execArgv, '--expose-gc'] });
  const [rows] = await Promise.race([once(child, 'message'), once(child, 'close')]);
  if (!Array.isArray(rows)) throw new Error(`The benchmark "${name}" failed.`);
  return rows as Row[];
}

function print(rows: readonly Row[]): void {
  const cells = rows.map((row) => [
    ...COLUMNS.map((column) => row[column]),
    row.target && (row.met ? 'met' : 'MISSED'),
  ]);
  const header = [...COLUMNS, ''];
  const widths = header.map((title, i) => Math.max(3, title.length, ...cells.map((line) => line[i]!.length)));
  console.log(`Node ${process.versions.node}, ${cpus()[0]?.model}\n`);
  for (const line of [header, widths.map((width) => '-'.repeat(width)), ...cells]) {
    console.log(`| ${line.map((cell, i) => cell.padEnd(widths[i]!)).join(' | ')} |`);
  }
}

const names = process.argv.slice(2);
const unknown = names.find((name) => !ALL.includes(name) && name !== 'chart');
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Use any of ${ALL.join(', ')}, or chart to redraw the chart.`);
  process.exitCode = 1;
} else if (process.send) {
  const { default: run } = (await import(`./${names[0]}.ts`)) as { default: () => Promise<Row[]> };
  process.send(await run(), () => process.exit());
} else {
  const rows: Row[] = [];
  for (const name of names.length > 0 ? names : ALL) rows.push(...(await runApart(name)));
  print(rows);
}
