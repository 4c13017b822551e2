/**
 * What the names of a sheet's frames say, before any tag is looked for in them.
 *
 * Aseprite's default name is `{title} ({layer}) #{tag} {frame}.{extension}`. The layer and the tag appear only when they
 * are split or chosen, and the number only when there are several frames. `{frame}` starts at 0 for each sprite, layer
 * and split tag, even in a frame range, and goes on counting over the empty frames that are left out.
 */
import { cut } from './lists';
import type { Frame } from './sheet';

export interface Name {
  /** The frame's place in the sheet. */
  readonly index: number;
  /** Without its extension. */
  readonly text: string;
  /** Without its number as well. */
  readonly stem: string;
  readonly number: number | undefined;
}

export interface Names {
  readonly all: readonly Name[];
  /** Whether they have the form of Aseprite's default. */
  readonly isDefault: boolean;
}

/** No file name is longer. The cut bounds the cost of searching a name for a tag. */
const MAX_NAME_LENGTH = 255;

export const EXTENSION = /\.(aseprite|ase|png|gif|jpe?g|bmp|webp)$/i;
const DEFAULT_NUMBER = /(?<= )(0|[1-9]\d{0,8})$/;
export const ANY_NUMBER = /\d{1,9}$/;

export function namesOf(frames: readonly Frame[]): Names {
  const texts = frames.map(({ filename = '' }) => filename.slice(-MAX_NAME_LENGTH).replace(EXTENSION, ''));
  const isDefault =
    frames.every(({ filename = '' }) => /\.ase(prite)?$/i.test(filename)) &&
    !texts.some((text) => / 0\d+$/.test(text)) &&
    (texts.some((text) => DEFAULT_NUMBER.test(text)) || !texts.some((text) => ANY_NUMBER.test(text)));
  const all = texts.map((text, index) => {
    const digits = (isDefault ? DEFAULT_NUMBER : ANY_NUMBER).exec(text)?.[0];
    if (!digits) return { index, text, stem: text, number: undefined };
    return { index, text, stem: text.slice(0, -digits.length).replace(/[\s_:./-]$/, ''), number: Number(digits) };
  });
  return { all, isDefault };
}

/** `hero (arms)` is a layer of `hero`. */
export const withoutLayer = (stem: string): string => stem.replace(/ \(.*\)(?=\W*$)/, '');

/** Neighbouring frames whose names differ in nothing but a rising number. */
export const runsOf = (names: readonly Name[]): Name[][] =>
  cut(names, (name, previous) => name.stem !== previous.stem || name.number! <= previous.number!);
