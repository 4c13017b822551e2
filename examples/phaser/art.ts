/** Draws the images that level.json and fighter.json describe, where a game would load them. */
import type * as Phaser from 'phaser';
import sheet from './fighter.json';

type Paint = (colour: string, x: number, y: number, width?: number, height?: number) => void;

const PALETTES = {
  players: { skin: '#f2c79a', helmet: '#cfd8e6', coat: '#3f8fdd', shade: '#27589c', blade: '#f4f8ff' },
  orcs: { skin: '#8bc45a', helmet: '#6b4a3a', coat: '#c2483c', shade: '#7e2c30', blade: '#d9c7a5' },
};

interface Pose {
  /** Where the back and the front foot are, from the middle. */
  readonly feet: readonly [number, number];
  /** How far the body sinks. */
  readonly crouch: number;
  /** Degrees clockwise from straight ahead. */
  readonly sword: number;
  /** How many degrees of its path the sword leaves behind it. */
  readonly trail?: number;
}

/** One for each frame of the sheet but the last, in which the fighter lies down. */
const POSES: readonly Pose[] = [
  { feet: [-3, 1], crouch: 0, sword: -50 },
  { feet: [-3, 1], crouch: 1, sword: -45 },
  { feet: [-6, 4], crouch: 1, sword: -35 },
  { feet: [-2, 0], crouch: 0, sword: -45 },
  { feet: [3, -5], crouch: 1, sword: -55 },
  { feet: [0, -2], crouch: 0, sword: -45 },
  { feet: [-5, 2], crouch: 0, sword: -125 },
  { feet: [-5, 4], crouch: 1, sword: -5, trail: 65 },
  { feet: [-5, 4], crouch: 2, sword: 25, trail: 45 },
  { feet: [-4, 3], crouch: 1, sword: 20 },
  { feet: [-4, 2], crouch: 4, sword: 25 },
];

/** From 0 to 1, and the same for a place on every run. */
const noise = (x: number, y: number): number => Math.abs(Math.sin(x * 12.9898 + y * 78.233) * 43758.5453) % 1;

function drawFighter(paint: Paint, colours: typeof PALETTES.players, pose: Pose | undefined): void {
  const { skin, helmet, coat, shade, blade } = colours;
  if (!pose) {
    paint(helmet, 12, 25, 3, 7);
    paint(skin, 15, 26, 5, 6);
    paint('#1b1726', 16, 27, 2, 1);
    paint(coat, 20, 27, 8, 5);
    paint('#e6b84f', 26, 27, 1, 5);
    paint(shade, 28, 29, 5, 3);
    paint('#9a7458', 33, 27, 2, 5);
    return;
  }
  const { feet, crouch, sword, trail = 0 } = pose;
  for (const foot of feet) {
    paint(shade, 23 + Math.round(foot / 2), 25, 3, 4);
    paint(shade, 23 + foot, 28, 3, 2);
    paint('#9a7458', 23 + foot, 30, 4, 2);
  }
  paint(coat, 20, 17 + crouch, 8, 9 - crouch / 2);
  paint(shade, 20, 17 + crouch, 2, 9 - crouch / 2);
  paint('#e6b84f', 20, 23 + Math.ceil(crouch / 2), 8, 1);
  paint(skin, 21, 11 + crouch, 7, 6);
  paint(helmet, 20, 9 + crouch, 8, 3);
  paint(helmet, 20, 12 + crouch, 2, 4);
  paint(coat, 21, 7 + crouch, 4, 2);
  paint('#1b1726', 26, 13 + crouch, 1, 2);

  const along = (colour: string, degrees: number, distance: number, size: number): void => {
    const angle = (degrees * Math.PI) / 180;
    paint(colour, 26 + Math.cos(angle) * distance, 19 + crouch + Math.sin(angle) * distance, size, size);
  };
  for (let back = 0; back < trail; back += 2) {
    for (let distance = 11 + (7 * back) / trail; distance < 18; distance++)
      along('#fff3c466', sword - back, distance, 1);
  }
  for (let distance = 0; distance < (trail ? 18 : 14); distance++) {
    along(distance < 4 ? skin : distance < 6 ? '#e6b84f' : blade, sword, distance, 2);
  }
}

/** Turf, earth, lava, a wall and a ledge. */
function drawTiles(paint: Paint): void {
  for (let x = 0; x < 16; x++) {
    for (let y = 0; y < 16; y++) {
      const earth = noise(x, y) < 0.1 ? '#5a4152' : '#463344';
      paint(y === 0 ? '#8fd18a' : y < 3 + 2 * noise(x, 0) ? '#4f9a68' : earth, x, y);
      paint(earth, 16 + x, y);
      if (y > 1) paint(y < 4 ? '#ffd966' : noise(y, x) < 0.1 ? '#ffab40' : y < 10 ? '#ff7a33' : '#e2502c', 32 + x, y);
      const isMortar = y % 8 === 7 || (x + (y < 8 ? 0 : 8)) % 16 === 11;
      paint(isMortar ? '#302c4a' : y % 8 === 0 ? '#666090' : '#524d78', 48 + x, y);
      if (y < 6) paint(y === 0 ? '#d1a26b' : y === 5 || x === 15 ? '#63432f' : '#a07348', 64 + x, y);
    }
  }
}

function drawBackdrop(paint: Paint, width: number, height: number): void {
  for (let y = 0; y < height; y += 8) paint(`hsl(${245 + y / 4} 38% ${13 + y / 9}%)`, 0, y, width, 8);
  for (let star = 0; star < 50; star++) paint('#ffffff88', noise(star, 1) * width, noise(star, 2) * 90);
  for (let y = -11; y <= 11; y++) {
    const half = Math.round(Math.sqrt(132 - y * y));
    paint('#f5ecd0', 84 - half, 44 + y, 2 * half);
  }
  for (let x = 0; x < width; x++) {
    paint('#2d2349', x, 112 + 16 * Math.sin(x / 37) + 6 * Math.sin(x / 13), 1, height);
    paint('#211c38', x, 140 + 9 * Math.sin(x / 29 + 2) + 3 * Math.sin(x / 11), 1, height);
  }
}

/** Adds the textures `backdrop` and `tiles`, and a sprite sheet named after each faction. */
export function addArt(textures: Phaser.Textures.TextureManager, width: number, height: number): void {
  function add(key: string, w: number, h: number, draw: (paint: Paint) => void): Phaser.Textures.CanvasTexture {
    const texture = textures.createCanvas(key, w, h)!;
    draw((colour, x, y, across = 1, down = 1) => {
      texture.context.fillStyle = colour;
      texture.context.fillRect(Math.round(x), Math.round(y), across, Math.round(down));
    });
    return texture.refresh();
  }

  add('backdrop', width, height, (paint) => drawBackdrop(paint, width, height));
  add('tiles', 80, 16, drawTiles);
  for (const [faction, colours] of Object.entries(PALETTES)) {
    const texture = add(faction, sheet.meta.size.w, sheet.meta.size.h, (paint) =>
      sheet.frames.forEach(({ frame }, i) =>
        drawFighter((colour, x, ...rest) => paint(colour, frame.x + x, ...rest), colours, POSES[i]),
      ),
    );
    sheet.frames.forEach(({ frame: { x, y, w, h } }, i) => texture.add(i, 0, x, y, w, h));
  }
}
