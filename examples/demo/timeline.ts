/** Tells the fight as it happens. It only listens, and nothing that a listener does can change the outcome. */
import type { Health, World, WorldEvent } from 'rx-combat';
import { styled, type Style } from './terminal';

function bar({ current, max }: Health): string {
  const filled = current === 0 ? 0 : Math.max(1, Math.floor((6 * current) / max));
  return `${'█'.repeat(filled)}${'░'.repeat(6 - filled)} ${current}/${max}`;
}

/** The sentence for an event, if it is worth one. */
function tell(event: WorldEvent<2>): [sentence: string, style?: Style] | undefined {
  switch (event.kind) {
    case 'behavior':
      return event.state ? [`${event.entity} starts to ${event.state}`, 'cyan'] : undefined;
    case 'triggerEnter': {
      if (event.trigger === 'potion') return [`${event.entity} picks up the potion`];
      const [kind] = event.snapshot.recall(event.trigger)!.tags;
      return [`${event.entity} enters ${event.trigger}${kind ? ` (${kind})` : ''}`];
    }
    case 'triggerExit':
      return event.reason === 'left' ? [`${event.entity} leaves ${event.trigger}`] : undefined;
    case 'despawn':
      return [`the ${event.entity} is used up`];
    case 'sensorDetect':
      return [`${event.owner} spots ${event.entity}`, 'yellow'];
    case 'aggro':
      return event.target ? [`${event.entity} targets ${event.target}`, 'yellow'] : undefined;
    case 'animationEvent':
      return event.type === 'start' ? [`${event.entity} swings: ${event.clip}`] : undefined;
    case 'hitboxSpawn':
      return [`${event.owner}'s ${event.name} is live`];
    case 'hit':
      return [`${event.source} hits ${event.target}`];
    case 'damage':
      return [`${`${event.target} takes ${event.amount} ${event.damageType}`.padEnd(24)}${bar(event.health)}`, 'red'];
    case 'heal':
      return [`${`${event.target} heals ${event.amount}`.padEnd(24)}${bar(event.health)}`, 'green'];
    case 'death':
      return [`${event.entity} dies, killed by ${event.killer}`, ['bold', 'red']];
    default:
      return undefined;
  }
}

function row(time: string, tick: string, stream: string, sentence: string, cause: string, style?: Style): string {
  const when = styled(`${time.padStart(7)}${tick.padStart(6)}  ${stream.padEnd(17)}`, 'dim');
  return when + (cause ? `${styled(sentence.padEnd(37), style)} ${styled(cause, 'dim')}` : styled(sentence, style));
}

/** Prints a line for each event of note. An event that a rule brought about knows that rule, and what it answered. */
export function printTimeline(world: World<2>): void {
  console.log(row('time', 'tick', 'stream', 'what happens', 'cause', 'dim'));
  let lastTick = 0;
  world.events$.subscribe((event) => {
    const told = tell(event);
    if (!told) return;
    const { tick, kind, cause, snapshot } = event;
    const [time, count] = tick === lastTick ? ['', ''] : [`${snapshot.time.toFixed(2)} s`, String(tick)];
    console.log(row(time, count, `${kind}$`, told[0], cause ? `${cause.event.kind}$ → ${cause.rule}` : '', told[1]));
    lastTick = tick;
  });
}
