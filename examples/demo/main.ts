/** `npm run demo`: plays the skirmish of game.ts, and prints what happens and why. */
import { parseArgs } from 'node:util';
import { createWorld } from 'rx-combat';
import { skirmish, slash } from './game';
import { stageFrom } from './map';
import { printPlan } from './plan';
import { playHero, scene } from './scene';
import { attackFrom } from './sheet';
import { printable, styled } from './terminal';
import { printTimeline } from './timeline';

const HELP = `Plays a skirmish, and prints what happens and why.

Usage: npm run demo -- [options]

  --sheet FILE    Give the hero a clip from an Aseprite JSON export. Each hit does 10 damage.
  --clip NAME     Which of its tags to use. Default: the likeliest attack.
  --frames LIST   Which frames of that tag hit, counted from 0: 1,2 or 1-3.
                  Default: those with a hit slice, or else the middle one.
  --map FILE      Fight in a Tiled map, TMX or JSON, round the walls nearest its middle.
  -h, --help      Show this help.`;

const MOST_SECONDS = 60;

function readFlags() {
  const text = { type: 'string' } as const;
  try {
    const options = {
      sheet: text,
      clip: text,
      frames: text,
      map: text,
      help: { type: 'boolean', short: 'h' },
    } as const;
    return parseArgs({ options }).values;
  } catch (cause) {
    const [complaint] = (cause instanceof Error ? cause.message : '').split(/\.\s/);
    throw new Error(`${complaint}. For the options, run: npm run demo -- --help`, { cause });
  }
}

function main(): void {
  const flags = readFlags();
  if (flags.help) return console.log(HELP);
  if (flags.sheet === undefined && (flags.clip ?? flags.frames) !== undefined) {
    throw new Error('--clip and --frames choose from a sheet. Add --sheet FILE.');
  }
  const sheet = flags.sheet === undefined ? undefined : attackFrom(flags.sheet, flags.clip, flags.frames);
  const map = flags.map === undefined ? undefined : stageFrom(flags.map);
  const attack = sheet?.attack ?? slash;

  const world = createWorld(skirmish(map?.stage, attack, sheet?.guardHeight));

  console.log(styled(scene.summary, 'bold'));
  for (const note of [...(map?.notes ?? []), ...(sheet?.notes ?? [])]) console.log(printable(note));
  printPlan(world.snapshot);
  printTimeline(world);

  let ending: string | undefined;
  world.death$.subscribe(({ entity, snapshot }) => {
    const { id, alive, health } = snapshot.get(entity === 'hero' ? 'guard' : 'hero')!;
    ending = alive ? `The ${id} wins, with ${health!.current} of ${health!.max} health left.` : 'Both fall at once.';
  });
  while (!ending && world.snapshot.time < MOST_SECONDS) {
    world.dispatch(playHero(world.snapshot, attack, map?.stage.paths));
    world.step();
  }

  console.log(`\n${styled(ending ?? `Both still stand after ${MOST_SECONDS} seconds.`, 'bold')}`);
  console.log(styled('A cause is the stream that a rule heard, and that rule. See examples/demo/game.ts.', 'dim'));
}

try {
  main();
} catch (error) {
  console.error(printable(`demo: ${error instanceof Error ? error.message : error}`));
  process.exitCode = 1;
}
