/** After adding to the API, write the reports again with `npm test -- api --update`. Their diff must hold only additions. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reportApi } from '../../scripts/api-report';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.keys(exports).flatMap((path) => (path.endsWith('.json') ? [] : path.slice(2)));
const reports = reportApi(Object.fromEntries(entries.map((entry) => [entry || 'index', `src/${entry}/index.ts`])));

test.each(Object.keys(reports))('the API of %s is as reported', async (entry) => {
  await expect(reports[entry]).toMatchFileSnapshot(`../../api/${entry}.txt`);
});
