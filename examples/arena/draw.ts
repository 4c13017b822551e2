import { vec, type Entity, type Snapshot, type Vec } from 'rx-combat';
import { level, RADIUS, scores } from './rules';

export const SIZE = [800, 500] as const;

export const SEAT_NAMES = ['Coral', 'Sky', 'Lime', 'Gold', 'Violet', 'Mint', 'Rose', 'Ice'];
export const SEAT_COLOURS = ['#ff7a66', '#5cb8ff', '#a4e05a', '#ffd04d', '#b592ff', '#4fe0bd', '#ff8fcf', '#dfe8f5'];

/** A hit that was heard lately. */
export interface Spark {
  readonly point: Vec<2>;
  readonly tick: number;
}

export const SPARK_TICKS = 14;

export interface Picture {
  readonly snapshot: Snapshot<2>;
  readonly local: string;
  readonly sparks: Iterable<Spark>;
  positionOf(id: string): Vec<2>;
}

function circle(pen: CanvasRenderingContext2D, [x, y]: Vec<2>, radius: number): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function drawFighter(pen: CanvasRenderingContext2D, fighter: Entity<2>, picture: Picture): void {
  const { id, alive, facing, health } = fighter;
  const { snapshot, local } = picture;
  const at = picture.positionOf(id);
  const seat = snapshot.row(scores, id)?.seat ?? 0;
  pen.globalAlpha = alive ? 1 : 0.25;
  pen.fillStyle = pen.strokeStyle = SEAT_COLOURS[seat]!;
  circle(pen, at, RADIUS);
  pen.fill();
  pen.lineWidth = 5;
  pen.beginPath();
  pen.moveTo(...at);
  pen.lineTo(...vec.add(at, vec.scale(facing, RADIUS + 8)));
  pen.stroke();
  if (snapshot.hitboxes(id).length > 0) {
    const angle = vec.toAngle(facing);
    pen.beginPath();
    pen.arc(...at, 46, angle - 0.8, angle + 0.8);
    pen.stroke();
  }
  pen.fillText(id === local ? 'You' : SEAT_NAMES[seat]!, at[0], at[1] + RADIUS + 20);
  pen.fillRect(at[0] - 16, at[1] - RADIUS - 9, (32 * health!.current) / health!.max, 4);
  pen.globalAlpha = 1;
}

export function draw(pen: CanvasRenderingContext2D, picture: Picture): void {
  const { snapshot } = picture;
  pen.resetTransform();
  pen.scale(pen.canvas.width / SIZE[0], pen.canvas.height / SIZE[1]);
  pen.clearRect(0, 0, ...SIZE);
  pen.font = '600 12px system-ui, sans-serif';
  pen.textAlign = 'center';
  pen.lineCap = 'round';
  pen.fillStyle = '#3d3960';
  for (const wall of level) pen.fillRect(...wall);
  for (const fighter of snapshot.entities({ tags: ['fighter'] })) drawFighter(pen, fighter, picture);
  pen.fillStyle = pen.strokeStyle = '#fff3c4';
  for (const id of snapshot.ids({ tags: ['bolt'] })) {
    circle(pen, picture.positionOf(id), 4);
    pen.fill();
  }
  pen.lineWidth = 2;
  for (const { point, tick } of picture.sparks) {
    const age = Math.min(1, Math.max(0, snapshot.tick - tick) / SPARK_TICKS);
    pen.globalAlpha = 1 - age;
    circle(pen, point, 6 + 16 * age);
    pen.stroke();
  }
  pen.globalAlpha = 1;
}
