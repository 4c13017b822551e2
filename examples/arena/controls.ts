import { vec, type Vec } from 'rx-combat';
import { SIZE } from './draw';
import type { Pad } from './rules';

/** Every change of input is traffic, and a rollback for the others, so the aim moves in steps. */
const AIM_STEP = 3;

/** Returns what reads the keys and the mouse, given where the player stands. */
export function listenTo(canvas: HTMLCanvasElement): (position: Vec<2> | undefined) => Pad {
  const held = new Set<string>();
  /** A press that is over before the next tick still counts on it. */
  const pressed = new Set<string>();
  let pointer: Vec<2> = [SIZE[0] / 2, SIZE[1] / 2];
  const press = (code: string): void => void [held, pressed].forEach((keys) => keys.add(code));

  addEventListener('keydown', (event) => {
    if (event.code === 'Space') event.preventDefault();
    press(event.code);
  });
  addEventListener('keyup', ({ code }) => held.delete(code));
  addEventListener('blur', () => held.clear());
  canvas.addEventListener('pointerdown', () => press('Pointer'));
  addEventListener('pointerup', () => held.delete('Pointer'));
  addEventListener('pointermove', ({ clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    pointer = [((clientX - left) * SIZE[0]) / width, ((clientY - top) * SIZE[1]) / height];
  });

  return (position = pointer) => {
    const isDown = (code: string): number => Number(held.has(code) || pressed.has(code));
    const degrees = (vec.toAngle(vec.subtract(pointer, position)) * 180) / Math.PI;
    const pad: Pad = {
      x: isDown('KeyD') - isDown('KeyA'),
      y: isDown('KeyS') - isDown('KeyW'),
      aim: AIM_STEP * Math.round(degrees / AIM_STEP),
      use: isDown('Space') ? 'slash' : isDown('Pointer') ? 'shoot' : undefined,
    };
    pressed.clear();
    return pad;
  };
}
