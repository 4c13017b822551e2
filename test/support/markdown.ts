import { readFileSync } from 'node:fs';
import { lexer } from 'marked';

/** The page that prepares an empty folder, and the guides that each go on from it. */
export const SETUP = 'docs/setup.md';
export const GUIDES = ['tutorial', 'characters', 'fighting', '3d', 'online'].map((name) => `docs/${name}.md`);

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
    const file = /^(?:\/\/|<!--) (\S+\.(?:ts|html))(?: -->)?\n/.exec(token.text)?.[1];
    return { language: token.lang ?? '', text: token.text, note, file };
  });
}

/** What a block says that it prints, in comments that begin with an arrow. */
export function promisedBy(code: string): string[] {
  return [...code.matchAll(/\/\/ → (.*)/g)].map(([, text]) => text!.trim());
}

/** The anchors that GitHub gives to a page's headings. */
export function anchorsOf(page: string): string[] {
  return lexer(readFileSync(page, 'utf8')).flatMap((token) => {
    if (token.type !== 'heading') return [];
    const words = (token.text as string).toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, '');
    return words.replaceAll(' ', '-');
  });
}
