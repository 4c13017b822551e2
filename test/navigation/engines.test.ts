import { expect } from 'vitest';
import { sameOnEveryEngine } from '../support/engines';

sameOnEveryEngine(
  'paths among turned solids, and a chase along them, in 2D and 3D, have the same bits',
  `import { journeys } from './journeys'; report([journeys(2), journeys(3)]);`,
  import.meta.dirname,
  (worlds) => {
    for (const { paths } of worlds) expect(paths.filter((path) => path?.length > 2).length).toBeGreaterThan(20);
  },
);
