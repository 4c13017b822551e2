import { dictionary, name, object, optional, type Fields, type Parser } from '../../check';
import { hashText } from '../../world/store/hash';
import type { DebugRole, DebugShape } from './shapes';

type ColorName = DebugRole | 'halo' | 'selected';

/** CSS colours by role. `halo` is the dark edge that keeps text legible on any game. */
export type DebugColors = Readonly<Partial<Record<ColorName, string>>> & {
  /** Of bodies, by faction. Default: one from a palette for each. */
  readonly factions?: Readonly<Record<string, string>>;
};

const DEFAULTS: Readonly<Record<ColorName, string>> = {
  solid: '#8391a8',
  body: '#b8c4d6',
  dead: '#7d8798',
  trigger: '#c792ff',
  sensor: '#6f9fd8',
  sensorLit: '#ffd75e',
  hurtbox: '#5fe0a0',
  hitbox: '#ff5468',
  aggro: '#ff9d52',
  health: '#5fe0a0',
  healthLow: '#ff5468',
  text: '#f1f5fb',
  halo: '#0b0e14',
  selected: '#ffffff',
};

const FACTIONS = ['#58a6ff', '#f0883e', '#b5d94e', '#e879d0', '#39c5cf', '#d9c7a0'];

/** The first few are unlike one another at a glance, so the rest are used only when those are taken. */
const DISTINCT = 4;

export const colorsParser: Parser<DebugColors> = (value, reading) => {
  const roles = Object.fromEntries(Object.keys(DEFAULTS).map((role) => [role, optional(name)]));
  return object({ ...roles, factions: optional(dictionary(name)) } as Fields<DebugColors>)(value, reading);
};

/** The colours of one picture. */
export class Palette {
  readonly roles: Readonly<Record<ColorName, string>>;
  readonly #factions: Map<string, string>;

  constructor(shapes: readonly DebugShape[], { factions = {}, ...roles }: DebugColors = {}) {
    this.roles = { ...DEFAULTS, ...roles };
    this.#factions = new Map(Object.entries(factions));
    const present = new Set<string>();
    for (const { faction } of shapes) if (faction !== undefined && !this.#factions.has(faction)) present.add(faction);
    // By hash, so that a faction keeps its colour as others come and go; by the next free one if two hash alike.
    const taken = new Set<number>();
    for (const [place, faction] of [...present].sort().entries()) {
      let index = (hashText(faction) >>> 0) % DISTINCT;
      if (taken.size >= DISTINCT) index = place % FACTIONS.length;
      else while (taken.has(index)) index = (index + 1) % DISTINCT;
      taken.add(index);
      this.#factions.set(faction, FACTIONS[index]!);
    }
  }

  of({ role, faction }: DebugShape): string {
    return role === 'body' && faction !== undefined ? this.#factions.get(faction)! : this.roles[role];
  }
}
