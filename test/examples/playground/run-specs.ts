import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { repository } from './site';

/** Runs specs with Vitest as if they had been saved in marbles/, and says of each whether it passed. */
export async function runSpecs(specs: Record<string, string>): Promise<Record<string, string>> {
  const root = await mkdtemp(join(tmpdir(), 'copied-'));
  try {
    await mkdir(join(root, 'marbles'));
    for (const folder of ['examples', 'node_modules']) await symlink(join(repository, folder), join(root, folder));
    for (const [name, text] of Object.entries(specs)) await writeFile(join(root, 'marbles', `${name}.spec.ts`), text);
    const report = join(root, 'report.json');
    const options = [
      '--root',
      root,
      '--config',
      join(repository, 'vitest.config.ts'),
      '--maxWorkers=1',
      '--no-isolate',
    ];
    const vitest = join(repository, 'node_modules/vitest/vitest.mjs');
    await new Promise((done) =>
      execFile(process.execPath, [vitest, 'run', ...options, '--reporter=json', `--outputFile=${report}`], done),
    );
    const { testResults } = JSON.parse(await readFile(report, 'utf8')) as {
      testResults: { name: string; message: string; assertionResults: { status: string }[] }[];
    };
    return Object.fromEntries(
      testResults.map(({ name, message, assertionResults }) => [
        basename(name, '.spec.ts'),
        assertionResults.map(({ status }) => status).join() || message,
      ]),
    );
  } finally {
    await rm(root, { recursive: true });
  }
}
