/** The README's example, bundled and minified as a game would ship it, without rxjs. */
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { blocksOf } from '../test/support/markdown';
import { figure } from './measure';
import type { Row } from './row';

export default async function (): Promise<Row[]> {
  const { text } = blocksOf('README.md').find(({ language }) => language === 'ts')!;
  const { outputFiles } = buildSync({
    stdin: { contents: text, loader: 'ts', resolveDir: process.cwd() },
    tsconfigRaw: {},
    external: ['rxjs'],
    format: 'esm',
    bundle: true,
    minify: true,
    write: false,
    logLevel: 'error',
  });
  const { contents } = outputFiles[0]!;
  const size = gzipSync(contents, { level: 9 }).length / 1000;
  const result = `${figure(contents.length / 1000)} KB minified`;
  return [
    {
      work: "the README's example, gzipped",
      ours: `${figure(size)} KB`,
      peer: '',
      result,
      target: '95 KB',
      met: size <= 95,
    },
  ];
}
