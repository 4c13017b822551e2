import { fileURLToPath } from 'node:url';
import type { Browser } from 'playwright-core';
import { createServer } from 'vite';
import { onTestFinished } from 'vitest';

const examples = fileURLToPath(new URL('../../examples/', import.meta.url));

/** Serves an engine's example for one test, and opens it. `errors` gathers what goes wrong in the page. */
export async function openExample(browser: Browser, name: string) {
  const server = await createServer({
    root: examples + name,
    configFile: `${examples}engines/vite.config.ts`,
    logLevel: 'error',
    server: { port: 0, watch: null },
  });
  onTestFinished(() => server.close());
  await server.listen();

  // A small page, because WebGL is drawn in software here.
  const page = await browser.newPage({ viewport: { width: 520, height: 480 } });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(200_000);
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', ({ message }) => errors.push(message));
  await page.goto(server.resolvedUrls.local[0]);

  return { page, errors };
}
