/** How the readers report a bad file: `fromTiled: layer "Walls", object 7: width is "wide" but must be…` */
import { parse, parseAt, Problem, type Parser } from '../../check';

/** The problem of a whole thing, such as "the file", rather than of one field. */
export function fault(subject: string, complaint: string, type?: new (message: string) => Error): Problem {
  return new Problem(complaint, type).within(subject);
}

/** Does `work`, and turns any problem into an error that begins with `place`. The innermost place wins. */
export function at<T>(place: string, work: () => T): T {
  return parse(place, work, undefined);
}

/** Runs a parser on one named part of a file. */
export function field<T>(key: string, parser: Parser<T>, value: unknown): T {
  return parseAt(key, parser, value, { dimensions: 2 });
}

const MAX_PATH_LENGTH = 260;

/** A path for a message. One that is too long loses its start, since the file's name is at its end. */
export function showPath(path: string): string {
  return JSON.stringify(path.length > MAX_PATH_LENGTH ? `…${path.slice(-MAX_PATH_LENGTH)}` : path);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
