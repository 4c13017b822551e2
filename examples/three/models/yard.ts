/** The level, in metres: a walled yard, and a terrace that is reached by stairs on the left and a ramp on the right. */
import { BoxGeometry, CylinderGeometry, ExtrudeGeometry, PlaneGeometry, Shape, Vector2 } from 'three';
import { turned, Workshop, type Part } from './workshop';

const PAINTS = { paving: 0x4d5578, darkPaving: 0x464d6e, stone: 0x8581ad, terrace: 0x6b6f9c, sandstone: 0xc2a178 };
type Paint = keyof typeof PAINTS;

const [WIDTH, DEPTH, TERRACE_HEIGHT, STEPS] = [16, 14, 1.5, 6];

/** A box that stands on its node. */
const block = (x: number, y: number, z: number, paint: Paint): Part<Paint> => [
  new BoxGeometry(x, y, z).translate(0, y / 2, 0),
  paint,
];

/** A side view, as distances towards −z and heights, made 3 wide. */
function slope(outline: number[][]): Part<Paint> {
  const shape = new Shape(outline.map(([along, height]) => new Vector2(along, height)));
  return [
    new ExtrudeGeometry(shape, { depth: 3, bevelEnabled: false }).translate(0, 0, -1.5).rotateY(Math.PI / 2),
    'sandstone',
  ];
}

export function exportYard(): Promise<Uint8Array<ArrayBuffer>> {
  const shop = new Workshop(PAINTS);
  const tiles: Part<Paint>[] = [];
  for (let x = 1; x < WIDTH; x += 2) {
    for (let z = 1; z < DEPTH; z += 2) {
      const tile = new PlaneGeometry(2, 2).rotateX(-Math.PI / 2).translate(x - WIDTH / 2, 0, z - DEPTH / 2);
      tiles.push([tile, (x + z) % 4 === 0 ? 'paving' : 'darkPaving']);
    }
  }
  shop.node('Floor', [0, 0, 0], tiles);
  shop.node('Terrace', [0, 0, -5], [block(WIDTH, TERRACE_HEIGHT, 4, 'terrace')]);

  const [tread, riser] = [0.5, TERRACE_HEIGHT / STEPS];
  const steps = Array.from({ length: STEPS }, (_, i) => [
    [i * tread, i * riser],
    [i * tread, (i + 1) * riser],
  ]);
  shop.node('Stairs', [-4.5, 0, 0], [slope([...steps.flat(), [3, TERRACE_HEIGHT], [3, 0]])]);
  shop.node(
    'Ramp',
    [4.5, 0, 1],
    [
      slope([
        [0, 0],
        [4, TERRACE_HEIGHT],
        [4, 0],
      ]),
    ],
  );

  const walls = shop.node('Walls', [0, 0, 0]);
  shop.node('Back', [0, 0, -7.25], [block(WIDTH + 1, 3.4, 0.5, 'stone')], walls);
  shop.node('Front', [0, 0, 7.25], [block(WIDTH + 1, 1, 0.5, 'stone')], walls);
  for (const x of [-8.25, 8.25]) {
    const [high, low] = [block(0.5, 2.6, 8, 'stone'), block(0.5, 1, 6, 'stone')];
    low[0].translate(0, 0, 7);
    shop.node('Side', [x, 0, -3], [high, low], walls);
  }
  shop.node('Pillar', [0, 0, -0.5], [[new CylinderGeometry(0.5, 0.6, 2.4, 8).translate(0, 1.2, 0), 'stone']], walls);
  shop.node('Screen', [5.2, 0, 4.4], [block(2.6, 1.7, 0.3, 'stone')], walls).setRotation(turned([0, 55]));

  shop.node('Hero', [-4.5, 0, 4]).setRotation(turned([0, 180]));
  shop.node('Rival', [-2, TERRACE_HEIGHT, -5]);
  return shop.export();
}
