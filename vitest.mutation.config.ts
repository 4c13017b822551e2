import config from './vitest.config';

/** The quick specs of the streams and the operators. A mutation run repeats them for each of hundreds of mutants. */
const include = [
  'marbles/*.spec.ts',
  'marbles/threat/{choose-target,to-threat}.spec.ts',
  'test/{create-world,check/errors}.test.ts',
];
const exclude = ['marbles/{collision,engines,hitscan,noise,sensor-*}.spec.ts'];

export default { ...config, test: { ...config.test, include, exclude, isolate: false } };
