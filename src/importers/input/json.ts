import { show } from '../../check';
import { fault, messageOf } from './faults';

/** `JSON.parse`, with an error that gives the line wherever the engine gives a position. */
export function parseJson(text: string, advice: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const detail = messageOf(error);
    const position = /position (\d+)/.exec(detail)?.[1];
    const line = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    const start = /^\s*[[{]/.test(text) ? '' : ` It begins ${show(text.slice(0, 30))}.`;
    throw fault('the file', `is not valid JSON${line}: ${detail}.${start} ${advice}`, SyntaxError);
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
