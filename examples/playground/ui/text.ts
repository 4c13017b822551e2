export const count = (amount: number, noun: string): string =>
  `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;

const ENTRIES: Readonly<Record<string, string>> = {
  clips: 'clip',
  hitboxes: 'hitbox',
  hurtboxes: 'hurtbox',
  markers: 'marker',
  cancels: 'cancel window',
  windows: 'tag window',
  motion: 'motion',
  frames: 'frame',
  keys: 'key',
};

/** The parts of a path that mean nothing to one who has not read the code. */
const WRAPPERS = ['options', 'clip', 'shape'];
const VECTORS = ['size', 'offset', 'move'];

/** `clip.hitboxes[0].shape.size[0]` is "hitbox 1, size x". */
function inWords(path: string): string {
  const parts = [...path.matchAll(/(\w+)(?:\[(\d+)\])?/g)];
  const words = parts.flatMap(([, field = '', index], at) => {
    if (index === undefined) return WRAPPERS.includes(field) && at < parts.length - 1 ? [] : field;
    if (VECTORS.includes(field)) return `${field} ${'xyzw'[Number(index)]}`;
    return `${Object.hasOwn(ENTRIES, field) ? ENTRIES[field] : field} ${Number(index) + 1}`;
  });
  return words.length > 1 ? `In ${words.slice(0, -1).join(', ')}, ${words.at(-1)}` : words.join();
}

/** What went wrong, without the name of the function that noticed, paths into objects, or advice for its caller. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message
    .replace(
      /^(world\.)?(replay|frameData|hitReactions|(from|parse|define|register|create|format|inspect)[A-Z]\w*): /,
      '',
    )
    .replace(/^\w+(\[\d+\]|\.\w+)+(?= )/, inWords)
    .replace(/If it is UTF-16, pass its bytes[^.]*\. Otherwise export/, 'Export')
    .replace(/^the /, 'The ');
}
