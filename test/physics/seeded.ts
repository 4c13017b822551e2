import fc from 'fast-check';

/** An endless run of numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed) {
  const whole = fc.noBias(fc.integer({ min: 0, max: 2 ** 30 - 1 }));
  let batch = [];
  let batches = 0;
  return () => {
    if (batch.length === 0) batch = fc.sample(whole, { seed: seed ^ (batches++ * 7919), numRuns: 512 });
    return batch.pop() / 2 ** 30;
  };
}
