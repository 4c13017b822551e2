import config from './vitest.config.ts';

/** For daily work: the marbles, the golden logs and the quicker tests of the core. */
const include = [
  'marbles/**/*.spec.ts',
  'test/{create-world,compatibility/{golden,formats}}.test.ts',
  'test/{ai,check,combat,world/{kernel,store}}/*.test.ts',
];
const exclude = [
  'marbles/{collision,engines,loops,ai/crowds}.spec.ts',
  'test/combat/{costs,fighter}.test.ts',
  '**/properties.test.ts',
];

// One copy of the library for each worker, and not for each file, saves most of the time.
export default { ...config, test: { ...config.test, include, exclude, isolate: false } };
