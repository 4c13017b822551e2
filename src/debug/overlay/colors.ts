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
  dead: '#6b7484',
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

const FACTIONS = ['#58a6ff', '#f0883e', '#d779e8', '#39c5cf', '#c3d94e', '#f778a8'];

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
    for (const faction of [...present].sort()) {
      let index = (hashText(faction) >>> 0) % FACTIONS.length;
      while (taken.has(index) && taken.size < FACTIONS.length) index = (index + 1) % FACTIONS.length;
      taken.add(index);
      this.#factions.set(faction, FACTIONS[index]!);
    }
  }

  of({ role, faction }: DebugShape): string {
    return role === 'body' && faction !== undefined ? this.#factions.get(faction)! : this.roles[role];
  }
}
