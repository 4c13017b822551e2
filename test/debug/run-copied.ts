import * as core from 'rx-combat';
import * as testing from 'rx-combat/testing';

/** Runs the source of a copied test with only what it imports, and returns the titles of the tests that passed. */
export function runCopied(source: string, modules: Readonly<Record<string, object>> = {}): string[] {
  const passed: string[] = [];
  const runner = { test: (title: string, body: () => void) => (body(), passed.push(title)) };
  const known = { vitest: runner, 'node:test': runner, 'rx-combat': core, 'rx-combat/testing': testing, ...modules };
  new Function(
    'modules',
    `'use strict';${source.replace(/^import (\{.*\}) from ('.*');$/gm, 'const $1 = modules[$2];')}`,
  )(known);
  return passed;
}
