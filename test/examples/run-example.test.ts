import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

const run = (...names: string[]) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'examples/run.ts', ...names], { encoding: 'utf8' });

test('npm run example prints one line for each event, with its tick', () => {
  const { status, stdout } = run('room');
  expect(status).toBe(0);
  expect(stdout).toContain('\n   15  report          entity: ada, did: entered, occupants: 1\n');
  expect(stdout).not.toContain('triggerStay');
});

test('a name that is not an example fails, and lists those that are', () => {
  const { status, stderr } = run('../src');
  expect(status).toBe(1);
  expect(stderr).toMatch(/There is no example called "..\/src".* one of: aggro, .*duel-4d.* tower\.$/m);
});
