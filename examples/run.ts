/** `npm run example -- NAME` plays the script of examples/NAME/scene.ts and prints what happens. */
import { existsSync, readdirSync } from 'node:fs';
import { createWorld, type WorldEvent } from 'rx-combat';
import { playScript, type Scene } from './scene';

/** These come on every tick, and would bury the rest. */
const QUIET = new Set(['triggerStay', 'sensorStay']);

/** Fields that are too long for a line, or that repeat the event before. */
const OMITTED: Record<string, string[]> = {
  spawn: ['state'],
  despawn: ['state'],
  animationEvent: ['definition'],
  damage: ['attack', 'point', 'direction'],
  death: ['damage'],
};

const sceneFile = (name: string): URL => new URL(`${name}/scene.ts`, import.meta.url);

function show(value: unknown): string {
  if (typeof value === 'number') return String(Number(value.toFixed(2)));
  if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`;
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  return `{ ${showFields(Object.entries(value))} }`;
}

function showFields(fields: [string, unknown][]): string {
  const isWorthShowing = (value: unknown) => value !== undefined && value !== null && show(value) !== '[]';
  return fields.flatMap(([name, value]) => (isWorthShowing(value) ? `${name}: ${show(value)}` : [])).join(', ');
}

function print({ tick, kind, ...fields }: WorldEvent): void {
  if (QUIET.has(kind)) return;
  const shown = Object.entries(fields).filter(([name]) => !OMITTED[kind]?.includes(name));
  console.log(`${String(tick).padStart(5)}  ${kind.padEnd(14)}  ${showFields(shown)}`);
}

const names = readdirSync(new URL('.', import.meta.url)).filter((name) => existsSync(sceneFile(name)));
const [name] = process.argv.slice(2);

if (name === undefined || !names.includes(name)) {
  const problem = name === undefined ? 'Name an example' : `There is no example called ${JSON.stringify(name)}`;
  console.error(`${problem}. Run "npm run example -- NAME" with one of: ${names.sort().join(', ')}.`);
  process.exitCode = 1;
} else {
  const { scene }: { scene: Scene } = await import(sceneFile(name).href);
  console.log(`${scene.title}\n${scene.summary}\n\n tick  event`);
  const world = createWorld(scene.options);
  world.events$.subscribe(print);
  world.error$.subscribe(() => (process.exitCode = 1));
  playScript(scene, world);
}
