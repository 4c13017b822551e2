/** A person at the playground. Everything here waits on a condition, never for a time. */
import { readFile } from 'node:fs/promises';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../../support/chromium';
import { serveSite, type Site } from './site';

const PATIENCE = 60_000;

export const LAPTOP: BrowserContextOptions = { viewport: { width: 1280, height: 760 } };
export const PHONE: BrowserContextOptions = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

export const eventually = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: PATIENCE });

export class Visit {
  readonly stage: Locator;
  readonly panel: Locator;

  constructor(readonly page: Page) {
    this.stage = page.getByRole('region', { name: 'Stage' });
    this.panel = page.getByRole('tabpanel');
  }

  button(name: string, within: Locator | Page = this.page): Locator {
    return within.getByRole('button', { name, exact: true });
  }

  slider(name: string): Locator {
    return this.page.getByRole('slider', { name, exact: true });
  }

  field(name: string): Locator {
    return this.page.getByLabel(name, { exact: true });
  }

  tab(name: string): Promise<void> {
    return this.page.getByRole('tab', { name }).click();
  }

  tick = async (): Promise<number> => Number(await this.field('Current tick').textContent());

  title = (): Promise<string | null> => this.page.getByRole('heading', { level: 2 }).textContent();

  /** The pixels of the game's own picture, without the overlay. */
  picture = (): Promise<string> =>
    this.page.getByRole('img', { name: 'The fight' }).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

  /** Pauses on tick 0. */
  async rewind(): Promise<void> {
    await this.button('Pause', this.stage).or(this.button('Play', this.stage)).waitFor();
    // In one task, since a script that ends pauses by itself.
    await this.stage.evaluate((stage) => stage.querySelector<HTMLElement>('[aria-label=Pause]')?.click());
    await this.button('Restart').click();
    await eventually(this.tick).toBe(0);
  }

  async step(ticks: number): Promise<void> {
    const from = await this.tick();
    await this.field('Next tick').evaluate((button: HTMLElement, ticks) => {
      for (let i = 0; i < ticks; i++) button.click();
    }, ticks);
    await eventually(this.tick).toBe(from + ticks);
  }

  /** Drops files on the page, and gives the notice that answers: `status` or `alert`, and its text. */
  async drop(files: Record<string, string | Uint8Array>): Promise<{ role: string | null; text: string }> {
    await this.page.keyboard.press('Escape');
    const notice = this.page.locator('.notice');
    await notice.waitFor({ state: 'detached' });
    const encoded = Object.entries(files).map(([name, data]) => ({ name, data: Buffer.from(data).toString('base64') }));
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const { name, data } of files) {
        transfer.items.add(new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], name));
      }
      return transfer;
    }, encoded);
    // Good news fades, and a busy machine could miss it.
    await this.page.addStyleTag({ content: '.notice { animation: none !important }' });
    await this.stage.dispatchEvent('dragenter', { dataTransfer });
    await this.page.getByText('Drop to load').waitFor();
    await this.stage.dispatchEvent('drop', { dataTransfer });
    return { role: await notice.getAttribute('role'), text: (await notice.innerText()).replace(/\s+/g, ' ').trim() };
  }

  async download(button: string): Promise<{ name: string; text: string }> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(button).click()]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
  }
}

/** Gives a suite its way in. A test fails if its page logs an error, or asks anything of another site. */
export function usePlayground(): (scene: string, device?: BrowserContextOptions) => Promise<Visit> {
  let site: Site;
  let browser: Browser;
  const complaints: string[] = [];

  beforeAll(async () => {
    [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await site?.close();
  });

  return async (scene, device = LAPTOP) => {
    const page = await (await browser.newContext(device)).newPage();
    page.setDefaultTimeout(PATIENCE);
    page.on('pageerror', (error) => complaints.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    page.on('request', (request) => {
      if (
        !request
          .url()
          .replace(/^blob:/, '')
          .startsWith(new URL(site.url).origin)
      )
        complaints.push(request.url());
    });
    await page.goto(`${site.url}#${scene}`);
    await page.evaluate(() => document.fonts.ready);
    return new Visit(page);
  };
}
