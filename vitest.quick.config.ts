import config from './vitest.config.ts';

/** For daily work: everything but the browsers, servers, compilers and long seeded runs. */
const slow = ['examples/**', 'types/**', 'rapier/**', 'compatibility/api*', '{docs,import-order,tree-shaking}*'];
const slowByName =
  '**/{browser,engines,examples,properties,mutation,rollback,any-world,copy-as-test,buffers,solids,rapier}.test.ts';
const exclude = [...slow.map((pattern) => `test/${pattern}`), slowByName];

// One copy of the library for each worker, and not for each file, saves most of the time.
export default { ...config, test: { ...config.test, exclude, isolate: false } };
