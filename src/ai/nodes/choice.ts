/** Nodes that run one of several named branches. They differ only in the order in which they try them. */
import { dictionary, mustBe, nonNegative, object, optional, parseArgument, parseAt, refine } from '../../parsers';
import type { Parser } from '../../parsers';
import type { Given } from '../context';
import { defineNode, inside, isRunning, node, reader, type Ending, type Node } from '../node';
import type { Trace } from '../trace';
import type { Turn } from '../turn';

/** The indices of the branches to try, best first, and any numbers that ranked them. `running` is −1 if none is. */
type Ranking = (turn: Turn, running: number, path: string) => { order: readonly number[]; ratings?: readonly number[] };

type Rated = readonly [rating: Given<number>, node: Node];

function branchesOf<T>(where: string, branch: Parser<T>, given: unknown): [string, T][] {
  const parser = refine(dictionary(branch), (branches) => {
    const names = Object.keys(branches);
    if (names.length === 0) throw mustBe(given, 'an object with at least one named branch');
    // JavaScript moves such keys to the front, which would change who interrupts whom.
    const number = names.find((name) => /^(0|[1-9]\d*)$/.test(name));
    if (number) throw mustBe(number, 'a name that is not a whole number', `Write phase${number}.`).within(number);
  });
  return Object.entries(parseArgument(where, 'branches', parser, given));
}

/** Runs the first branch that neither skips nor fails. If that is not the running one, it interrupts it. */
function choice(branches: readonly (readonly [string, Node])[], rank: Ranking): Node {
  const names = branches.map(([name]) => name);
  return defineNode((site) => {
    const steps = branches.map(([name, branch]) => branch(inside(site, name)));
    const noteUntried = (trace: Trace, tried: readonly number[], ratings: readonly number[], best?: number): void =>
      names.forEach((name, i) => tried.includes(i) || trace.outscored(site.path, name, ratings[i], best));
    return (turn, saved) => {
      const progress = turn.resume('choice', saved);
      if (progress && !progress.child) return 'succeeded';
      const running = progress ? names.indexOf(progress.branch) : -1;
      let unfinished = progress?.child;
      let ending: Ending = 'skipped';
      const { order, ratings } = rank(turn, running, site.path);
      const { trace } = turn;
      trace?.beginChoice(site.path);
      for (let i = 0; i < order.length; i++) {
        const index = order[i]!;
        const start = turn.commands.length;
        trace?.enter(names[index]!);
        const child = steps[index]!(turn, index === running ? unfinished : undefined);
        trace?.leave(site.path, child);
        if (trace && ratings && child !== 'failed' && child !== 'skipped')
          noteUntried(trace, order.slice(0, i + 1), ratings, ratings[index]);
        if (index === running) {
          if (child === unfinished) return progress!;
          if (child === 'succeeded') return child;
          unfinished = undefined;
        }
        if (child === 'failed') ending = child;
        if (child === 'failed' || child === 'skipped') continue;
        turn.stop(unfinished, start);
        // A branch that takes no time still holds for this tick, so that it is reported, and is not chosen twice.
        return { node: 'choice', branch: names[index]!, child: isRunning(child) ? child : undefined };
      }
      if (trace && ratings) noteUntried(trace, order, ratings);
      turn.stop(unfinished);
      return ending;
    };
  });
}

export function select(given: Readonly<Record<string, Node>>): Node {
  const branches = branchesOf('b.select', node, given);
  const ranking = { order: branches.map((_, i) => i) };
  return choice(branches, () => ranking);
}

/** The branches of `[number, node]` pairs, and what works out their numbers. */
function rated(
  where: string,
  what: string,
  rating: Parser<number>,
  given: unknown,
): [branches: [string, Node][], ratings: (turn: Turn) => number[]] {
  const pair: Parser<Rated> = (value, reading) => {
    if (!Array.isArray(value) || value.length !== 2) throw mustBe(value, `a pair: [${what}, node]`);
    return [value[0], parseAt(1, node, value[1], reading)];
  };
  const branches = branchesOf(where, pair, given);
  const readers = branches.map(([name, [number]]) => reader(where, `the ${what} of ${name}`, rating, number));
  return [branches.map(([name, [, branch]]) => [name, branch]), (turn) => readers.map((read) => read(turn))];
}

function aboveZero(numbers: readonly number[]): number[] {
  return numbers.map((_, i) => i).filter((i) => numbers[i]! > 0);
}

export function random(given: Readonly<Record<string, Rated>>): Node {
  const [branches, weightsFor] = rated('b.random', 'weight', nonNegative, given);
  return choice(branches, (turn, running, path) => {
    if (running >= 0) return { order: [running], ratings: [] };
    const weights = weightsFor(turn);
    const left = aboveZero(weights);
    const order: number[] = [];
    while (left.length > 1) {
      let roll = turn.random(path, order.length) * left.reduce((sum, i) => sum + weights[i]!, 0);
      let drawn = 0;
      while (drawn < left.length - 1 && (roll -= weights[left[drawn]!]!) >= 0) drawn++;
      order.push(...left.splice(drawn, 1));
    }
    return { order: order.concat(left), ratings: [] };
  });
}

export interface UtilityOptions {
  /** How far a branch must outscore the running one to interrupt it. Default: 0. */
  readonly margin?: number;
}

/** Infinity is welcome, since a score such as `1 / distance` reaches it. */
const score: Parser<number> = (value) => {
  if (typeof value !== 'number' || Number.isNaN(value)) throw mustBe(value, 'a number');
  return value;
};

export function utility(given: Readonly<Record<string, Rated>>, options: UtilityOptions = {}): Node {
  const [branches, scoresFor] = rated('b.utility', 'score', score, given);
  const parser = object<UtilityOptions>({ margin: optional(nonNegative) });
  const { margin = 0 } = parseArgument('b.utility', 'options', parser, options);
  return choice(branches, (turn, running) => {
    const scores = scoresFor(turn);
    const order = aboveZero(scores);
    if (running >= 0) scores[running]! += margin;
    order.sort((a, b) => scores[b]! - scores[a]! || Number(b === running) - Number(a === running) || a - b);
    return { order, ratings: scores };
  });
}
