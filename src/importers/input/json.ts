import { show } from '../../check';
import { fault, messageOf } from './faults';

/** Space, then any token of JSON but a comma with nothing after it. */
const TOKEN = /[ \t\n]*(?:[{}[\]:]|,(?!\s*[}\]])|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|-?\d[\d.eE+-]*|true|false|null)/y;

/** Where the first thing is that no JSON holds: a comment, `NaN`, a last comma. Engines do not all say. */
function strayIn(text: string): number | undefined {
  let end = (TOKEN.lastIndex = 0);
  while (TOKEN.test(text)) end = TOKEN.lastIndex;
  const gap = text.slice(end).search(/[^ \t\n]/);
  return gap < 0 ? undefined : end + gap;
}

/** What the engine says of some bad JSON, without the piece of the file that it may quote. */
export const syntaxOf = (error: unknown): string => messageOf(error).split(/, (?:\.\.\.)?"|\p{Cc}/u)[0]!;

/** `JSON.parse`, with an error of one line that says where. */
export function parseJson(text: string, advice: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const stray = strayIn(text);
    const position = stray ?? Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? NaN);
    const line = position >= 0 ? ` at line ${text.slice(0, position).split('\n').length}` : '';
    const detail =
      stray === undefined ? syntaxOf(error) : `${show(text.slice(stray, stray + 30).split('\n')[0])} is out of place`;
    throw fault('the file', `is not valid JSON${line}: ${detail}. ${advice}`, SyntaxError);
  }
}

/**
 * The keys of a valid JSON object, each with the text of its value, as the file has them.
 * `JSON.parse` moves keys that look like whole numbers to the front, and drops repeated keys.
 */
export function membersOf(text: string): [key: string, value: string][] {
  const members: [string, string][] = [];
  let depth = 0;
  let start = 0;
  let colon = -1;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (character === '"') {
      for (i++; text[i] !== '"'; i++) if (text[i] === '\\') i++;
    } else if (character === '{' || character === '[') {
      if (++depth === 1) start = i + 1;
    } else if (character === ':') {
      if (depth === 1) colon = i;
    } else if (character === ',' ? depth === 1 : (character === '}' || character === ']') && --depth === 0) {
      if (colon > start) members.push([JSON.parse(text.slice(start, colon)) as string, text.slice(colon + 1, i)]);
      start = i + 1;
    }
  }
  return members;
}
