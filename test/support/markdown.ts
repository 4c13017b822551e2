import { readFileSync } from 'node:fs';
import { lexer } from 'marked';

/** A fenced block of a page. `note` is the HTML comment just before it, and `file` a name in its first line. */
export interface Block {
  readonly language: string;
  readonly text: string;
  readonly note: string | undefined;
  readonly file: string | undefined;
}

export function blocksOf(page: string): Block[] {
  const tokens = lexer(readFileSync(page, 'utf8')).filter(({ type }) => type !== 'space');
  return tokens.flatMap((token, i) => {
    if (token.type !== 'code') return [];
    const note = /^<!-- (.*) -->/.exec(tokens[i - 1]?.raw ?? '')?.[1];
    return { language: token.lang ?? '', text: token.text, note, file: /^\/\/ (\S+\.ts)\n/.exec(token.text)?.[1] };
  });
}

/** What a block says that it prints, in comments that begin with an arrow. */
export function promisedBy(code: string): string[] {
  return [...code.matchAll(/\/\/ → (.*)/g)].map(([, text]) => text!.trim());
}
