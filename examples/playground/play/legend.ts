import type { Scene } from '../../scene';

export interface Key {
  readonly cap: string;
  /** A `KeyboardEvent.code`. */
  readonly code: string;
}

export interface KeyGroup {
  readonly keys: readonly Key[];
  readonly meaning: string;
}

const CODES: Readonly<Record<string, string>> = {
  '←': 'ArrowLeft',
  '↑': 'ArrowUp',
  '↓': 'ArrowDown',
  '→': 'ArrowRight',
  ',': 'Comma',
  '.': 'Period',
  '/': 'Slash',
  ';': 'Semicolon',
  Shift: 'ShiftLeft',
};

function keyOf(cap: string): Key {
  const code = /^[A-Z]$/.test(cap) ? `Key${cap}` : /^\d$/.test(cap) ? `Digit${cap}` : (CODES[cap] ?? cap);
  return { cap, code };
}

/** The keys of a scene's legend, so that each can be a button. */
export const legendOf = ({ keyboard }: Scene): KeyGroup[] =>
  Object.entries(keyboard?.legend ?? {}).map(([caps, meaning]) => ({ keys: caps.split(/\s+/).map(keyOf), meaning }));

/** One player's keys. */
export interface Pad {
  readonly owner?: string;
  readonly groups: readonly KeyGroup[];
}

/** A legend whose every line starts with one of two names, as in "red walks", is two players'. */
export function padsOf(scene: Scene): Pad[] {
  const groups = legendOf(scene);
  const ownerOf = ({ meaning }: KeyGroup): string => meaning.split(' ')[0]!;
  const owners = [...new Set(groups.map(ownerOf))];
  const isShared = owners.length === 2 && groups.every(({ meaning }) => meaning.includes(' '));
  if (!isShared) return groups.length > 0 ? [{ groups }] : [];
  return owners.map((owner) => ({
    owner,
    groups: groups
      .filter((group) => ownerOf(group) === owner)
      .map(({ keys, meaning }) => ({ keys, meaning: meaning.slice(owner.length + 1) })),
  }));
}
