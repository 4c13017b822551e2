/**
 * The built playground in headless Chromium, playing 500 fighters with the inspector open.
 *
 * A frame's work is the processor time of all that the page's main thread does from one frame to the next: the tick,
 * the drawing, layout and garbage collection. With no graphics card, that includes filling the canvases' pixels.
 */
import type { Browser, Page } from 'playwright-core';
import { serveSite } from '../test/examples/playground/site';
import { launchChromium } from '../test/support/chromium';
import { figure, median, ms, percentile } from './measure';
import type { Row } from './row';

const BUDGET = 1000 / 60;
const FRAMES = 300;
/** By then the armies have met, and the inspector's history is full. */
const WARM_TICKS = 900;
const LONG_TICKS = 3600;
const MOST_GROWTH = 1.1;

/** Each frame is told that exactly `ticksAFrame` ticks have passed, so it does the same work however slow the machine. */
const STEADY_CLOCK = `
  const request = requestAnimationFrame.bind(window);
  let [real, told] = [0, 0];
  window.ticksAFrame = 0;
  window.requestAnimationFrame = (callback) => request((now) => {
    if (now !== real) {
      [real, told] = [now, told + (ticksAFrame * 1000) / 60];
      console.timeStamp('frame');
    }
    callback(told);
  });`;

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  readonly ts: number;
  /** Microseconds of processor time. */
  readonly tdur?: number;
}

async function play(page: Page, ticks: number, ticksAFrame: number): Promise<void> {
  const shown = `Number(document.querySelector('[aria-label="Current tick"]').textContent)`;
  const until = ticks + Number(await page.evaluate(shown));
  await page.evaluate(`ticksAFrame = ${ticksAFrame}`);
  await page.waitForFunction(`${shown} >= ${until}`, undefined, { polling: 250, timeout: 600_000 });
  await page.evaluate('ticksAFrame = 0');
}

/** The milliseconds of each frame. */
async function traceFrames(browser: Browser, page: Page): Promise<number[]> {
  await browser.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
  await play(page, FRAMES, 1);
  const { traceEvents }: { traceEvents: TraceEvent[] } = JSON.parse(String(await browser.stopTracing()));
  const marks = traceEvents.filter(({ name }) => name === 'TimeStamp').sort((a, b) => a.ts - b.ts);
  const tasks = traceEvents.filter(
    ({ name, pid, tid }) => name === 'RunTask' && pid === marks[0]!.pid && tid === marks[0]!.tid,
  );
  const frames = marks.slice(1).map(({ ts: end }, i) => {
    const within = tasks.filter(({ ts }) => ts >= marks[i]!.ts && ts < end);
    return within.reduce((sum, { tdur = 0 }) => sum + tdur / 1000, 0);
  });
  // The frames before and after the play did nothing, so they are the cheapest.
  return frames.sort((a, b) => b - a).slice(0, FRAMES);
}

function frameRow(work: string, frames: readonly number[]): Row {
  const slow = percentile(frames, 0.95);
  return {
    work: `Playground frame, 500 fighters, ${work}`,
    ours: `${ms(median(frames))}, 95th percentile ${ms(slow)}`,
    peer: `${ms(BUDGET)} at 60 Hz`,
    result: `${figure((100 * slow) / BUDGET)}% of a frame`,
    target: '95th percentile within a frame',
    met: slow <= BUDGET,
  };
}

async function megabytesHeld(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return (usedSize + backingStorageSize + embedderHeapUsedSize) / 1e6;
}

export default async function playground(): Promise<Row[]> {
  const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 820 } });
    await page.addInitScript(STEADY_CLOCK);
    await page.goto(`${site.url}#battle`);
    await play(page, WARM_TICKS, 4);
    const plain = await traceFrames(browser, page);
    await page.keyboard.press('F3');
    const overlaid = await traceFrames(browser, page);
    // What the history holds depends on the pace, so both readings follow a full history at the same one.
    await play(page, WARM_TICKS, 4);
    const early = await megabytesHeld(page);
    await play(page, LONG_TICKS, 4);
    const late = await megabytesHeld(page);
    return [
      frameRow('inspector open', plain),
      frameRow('inspector open and overlay on', overlaid),
      {
        work: 'Playground memory, 500 fighters',
        ours: `${figure(late)} MB after ${figure(LONG_TICKS)} more ticks`,
        peer: `${figure(early)} MB once the history is full`,
        result: `${figure(late / early)}×`,
        target: `at most ${MOST_GROWTH}×`,
        met: late / early <= MOST_GROWTH,
      },
    ];
  } finally {
    await browser.close();
    await site.close();
  }
}
