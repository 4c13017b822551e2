import { chromium, type Browser } from 'playwright-core';
import { findProgram } from './programs';

export const chromiumPath = findProgram('chromium');

/** Headless, drawing WebGL in software, and with nothing of its own to say to the network. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: chromiumPath,
    args: [
      '--disable-gpu',
      '--enable-unsafe-swiftshader',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}
