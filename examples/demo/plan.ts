/** Draws the world from above, by asking a snapshot what lies under each character. */
import { box, vec, type Snapshot, type Vec } from 'rx-combat';
import { styled, type Style } from './terminal';

/** A character is about twice as tall as it is wide. */
const CELL: Vec<2> = [5, 10];
const [COLUMNS, ROWS] = [79, 21];

/** Earlier ones are drawn over later ones. */
const GLYPHS = {
  hero: ['H', ['bold', 'blue']],
  guard: ['G', ['bold', 'yellow']],
  potion: ['+', ['bold', 'green']],
  lava: ['~', 'red'],
  solid: ['#', 'gray'],
  trigger: [':', 'cyan'],
} satisfies Record<string, [string, Style]>;

export function printPlan(snapshot: Snapshot<2>): void {
  const centre = vec.lerp(snapshot.get('hero')!.position, snapshot.get('guard')!.position, 0.5);
  const cell = box(CELL);

  function kindAt(column: number, row: number): string | undefined {
    const [x, y] = vec.add(centre, [(column - (COLUMNS - 1) / 2) * CELL[0], (row - (ROWS - 1) / 2) * CELL[1]]);
    const kinds = snapshot.overlap(cell, [x, y], { triggers: true }).map((id) => {
      const { body, trigger, position } = snapshot.get(id)!;
      if (body === 'static') return trigger ? 'trigger' : 'solid';
      const isHere = Math.round((position[0] - x) / CELL[0]) === 0 && Math.round((position[1] - y) / CELL[1]) === 0;
      return isHere || id === 'lava' ? id : undefined;
    });
    return Object.keys(GLYPHS).find((kind) => kinds.includes(kind));
  }

  const grid = Array.from({ length: ROWS }, (_, row) =>
    Array.from({ length: COLUMNS }, (_, column) => kindAt(column, row)),
  );
  const margin = Math.min(...grid.map((kinds) => kinds.findIndex(Boolean)).filter((column) => column >= 0));
  const drawn = new Map(Object.entries(GLYPHS).map(([kind, glyph]) => [kind, styled(glyph[0], glyph[1])]));
  const lines = grid.map((kinds) =>
    `  ${kinds
      .slice(margin)
      .map((kind) => drawn.get(kind ?? '') ?? ' ')
      .join('')}`.trimEnd(),
  );
  const legend = [...drawn].filter(([kind]) => grid.flat().includes(kind)).map(([kind, glyph]) => `${glyph} ${kind}`);
  console.log(`\n${lines.join('\n').replace(/^\n+|\n+$/g, '')}\n\n  ${legend.join('   ')}\n`);
}
