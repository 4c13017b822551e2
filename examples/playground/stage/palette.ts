export const INK = {
  floor: '#0d1017',
  grid: '#161b28',
  wall: '#283046',
  wallEdge: '#46516f',
  trigger: '#c3adff',
  sight: '#9db4dc',
  alarm: '#ffd166',
  blow: '#ffe9b8',
  dead: '#4a5268',
  health: '#5fdc9c',
  low: '#ff6b6b',
  trough: '#2a3147',
  text: '#e4e8f2',
  muted: '#9aa3ba',
  block: '#8fd8ff',
  /** The overlay's colour for a body of no faction, faint enough to show what is under it. */
  veil: '#b8c4d630',
  halo: '#0a0c12',
};

export const FONT = '"Playground Sans", system-ui, sans-serif';

const FACTIONS = ['#5cc8ff', '#ff5c8a', '#ffab66', '#c3adff', '#5fdc9c'];
export const NAMED = new Map([
  ['blue', FACTIONS[0]!],
  ['red', FACTIONS[1]!],
]);

/** Gives each faction the next colour when it is first seen, unless it is named after one. */
export class FactionColors {
  readonly #colors = new Map<string | undefined, string>();

  of(faction: string | undefined): string {
    let color = this.#colors.get(faction);
    if (!color) {
      color = NAMED.get(faction ?? '') ?? FACTIONS[this.#colors.size % FACTIONS.length]!;
      this.#colors.set(faction, color);
    }
    return color;
  }

  /** For the overlay, so that it agrees with the picture under it. */
  get byName(): Record<string, string> {
    return Object.fromEntries([...this.#colors].filter(([faction]) => faction !== undefined));
  }
}
