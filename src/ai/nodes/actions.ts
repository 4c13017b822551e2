/** Nodes that issue commands, other than to move. */
import { isPlainObject, list, mustBe, named, type Parser } from '../../parsers';
import { cmd, ifPossible, type Clip, type Command, type Commands, type PlayOptions } from '../../world';
import type { Given, Place } from '../context';
import { defineNode, reader, type Node, type Step } from '../node';
import { place, turnTowards } from './travel';

const command: Parser<Command> = (value) => {
  if (!isPlainObject(value) || typeof value['type'] !== 'string') throw mustBe(value, 'made by cmd');
  return value as Command;
};

const commands: Parser<readonly Command[]> = (value, reading) =>
  Array.isArray(value) ? list(command)(value, reading) : [command(value, reading)];

export function issue(given: Given<Commands>): Node {
  const read = reader('b.do', 'commands', commands, given as Given<readonly Command[]>);
  return defineNode(() => (turn, saved) => {
    turn.stop(saved);
    for (const made of read(turn)) turn.commands.push(made);
    return 'succeeded';
  });
}

/** Has a command check some options now, rather than in mid-game, and returns its copy of them. */
function optionsOf<Options extends object>(where: string, options: Options, make: () => object): Options {
  try {
    const made = make() as Options;
    return Object.fromEntries(Object.keys(options).map((key) => [key, made[key as keyof Options]])) as Options;
  } catch (error) {
    (error as Error).message = (error as Error).message.replace(/^cmd\.\w+/, where);
    throw error;
  }
}

export function play(given: Given<string | Clip>, options: PlayOptions = {}): Node {
  const read = reader('b.play', 'clip', named, given as Given<string>);
  const settings = optionsOf('b.play', options, () => cmd.play('entity', 'clip', options));
  const step: Step = (turn, saved) => {
    const progress = turn.resume('play', saved);
    const { id, clip: playing } = turn.entity;
    if (progress) {
      const { finished, finishedOn } = turn.member;
      if (finishedOn === turn.tick && finished === progress.clip) return 'succeeded';
      return playing?.name === progress.clip ? progress : 'failed';
    }
    if (playing && settings.ifPlaying === 'ignore') return 'failed';
    const clip = read(turn);
    // `combatKit` would stop the attack of one that it holds, and the behaviour would start it again on every tick.
    if (turn.entity.modifiers['heldByStun'] && turn.world.clip(clip)?.hitboxes?.length) return 'failed';
    turn.commands.push(ifPossible(cmd.play(id, clip, settings)));
    return { node: 'play', clip, since: turn.tick };
  };
  return defineNode(({ needs }) => {
    if (typeof given !== 'function') needs.push({ by: 'b.play', clip: given });
    return step;
  });
}

export function face(towards: Given<Place>): Node {
  const read = reader('b.face', 'towards', place, towards);
  return defineNode(() => (turn, saved) => {
    turn.stop(saved);
    const target = turn.locate(read(turn));
    if (!target) return 'failed';
    turnTowards(turn, target);
    return 'succeeded';
  });
}
