/** `--sheet`: gives the hero a clip from an Aseprite export. */
import { basename } from 'node:path';
import type { Clip, HitboxWindow } from 'rx-combat';
import { fromAseprite, type AsepriteOptions } from 'rx-combat/importers';
import { read } from './files';
import { REACH, SIZE, smash } from './game';

/** Frames as the command line writes them, such as `1,3-4`. */
function parseFrames(text: string, clip: string, count: number): number[] {
  return text.split(',').flatMap((part) => {
    const [, first, last = first] = /^\s*(\d+)(?:-(\d+))?\s*$/.exec(part) ?? [];
    const [from, to] = [Number(first), Number(last)];
    if (from <= to && to < count) return Array.from({ length: to - from + 1 }, (_, i) => from + i);
    throw new Error(`--frames is "${text}", but "${clip}" has frames 0 to ${count - 1}. Write them as 0, 0,2 or 0-2.`);
  });
}

const lengthOf = ({ frames = [] }: Clip<2>): number => new Set(frames.map(({ frame }) => frame)).size;

function chooseClip(clips: readonly Clip<2>[], name: string | undefined): Clip<2> {
  const chosen =
    name === undefined
      ? (clips.find((clip) => /attack|slash|swing|punch|kick|stab/i.test(clip.name)) ??
        clips.find((clip) => clip.hitboxes) ??
        clips.find((clip) => lengthOf(clip) > 1) ??
        clips[0])
      : clips.find((clip) => clip.name === name);
  if (chosen) return chosen;
  throw new Error(`--clip is "${name}", but the sheet has ${clips.map((clip) => `"${clip.name}"`).join(', ')}.`);
}

/** Every hitbox of an Aseprite clip is a box. */
function boxOf({ shape, offset: [x, y] = [0, 0] }: HitboxWindow<2>) {
  const [width, height] = shape.type === 'box' ? shape.size : [0, 0];
  return { x, y, width, height };
}

function describe(window: HitboxWindow<2>): string {
  const { x, y, width, height } = boxOf(window);
  return `  ${window.name} is live from ${window.from} to ${window.to} s: ${width} × ${height} px, centred (${x}, ${y}) from the origin`;
}

export function attackFrom(path: string, clipName?: string, frameList?: string) {
  const sheet = read(path);
  const chosen = chooseClip(fromAseprite(sheet), clipName);
  const { name } = chosen;
  const count = lengthOf(chosen);

  // Most sheets have no hit slices. Then the front half of the canvas is live, on the middle frame unless told.
  const middle = chosen.hitboxes ? undefined : [Math.floor(count / 2)];
  const frames = frameList === undefined ? middle : parseFrames(frameList, name, count);
  const load = (options?: AsepriteOptions): Clip<2> => {
    const clips = { [name]: { loop: false, damage: 10, hitboxes: frames && [{ frames }] } };
    return chooseClip(fromAseprite(sheet, { turn: 'rotate', clips, ...options }), name);
  };
  const { duration, hitboxes = [] } = load();
  if (!hitboxes[0]) throw new Error(`The export leaves out those frames of "${name}". Choose others with --frames.`);

  // A sprite may be of any size and look either way, so it is scaled until its first blow ends at the guard's middle.
  const { x, y, width } = boxOf(hitboxes[0]);
  const scale = REACH / (Math.abs(x) + width / 2);
  const attack = load({ scale, facing: x < 0 && !frames ? 'left' : 'right' });
  const source = frames
    ? `live on frame${frames.length > 1 ? 's' : ''} ${frames.join(', ')}`
    : 'with hitboxes from its slices';
  return {
    attack: name === smash.name ? { ...attack, name: `${name} (from the sheet)` } : attack,
    guardHeight: 2 * (SIZE + Math.abs(y) * scale),
    notes: [`The hero swings "${name}" from ${basename(path)}: ${duration} s, ${source}.`, ...hitboxes.map(describe)],
  };
}
