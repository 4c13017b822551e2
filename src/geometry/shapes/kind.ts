/** What one kind of shape declares. `index.ts` has the table of all kinds. */
import { isPlainObject, mustBe, oneOf, parse, parseAt, sharedTrust, type Parser } from '../../check';
import type { Space } from '../space';
import type { Collider } from './collider';

export interface ShapeKind<S extends { readonly type: string }> {
  /** Reads its plain JSON. */
  readonly parser: Parser<S>;
  /** Whether a solid may have it. Any shape can be a sensor, a trigger, a hitbox or a hurtbox. */
  readonly canBeSolid: boolean;
  /** Why a world of this many dimensions cannot have it, if it cannot. With 0 the world is not known yet. */
  whyNotIn(dimensions: number): string | undefined;
  collider(shape: S, space: Space): Collider;
}

export const fitsAnyWorld = (): undefined => undefined;

/** Marks the shapes that have been read, so that reading one again costs nothing. */
export const trustShapes = /* @__PURE__ */ sharedTrust();

/** What the function that makes a shape does. `example` lists its options, for the message when none are given. */
export function createShape<S extends { readonly type: string }>(
  type: S['type'],
  parser: Parser<S>,
  fields: unknown,
  example = '',
): S {
  const read: Parser<S> = (value, reading) => {
    if (!isPlainObject(value)) throw mustBe(value, 'an object', `Write ${type}({ ${example} }).`);
    if (value.type !== undefined) parseAt('type', oneOf(type), value.type, reading);
    return trustShapes(parser)({ ...value, type }, reading);
  };
  return parse(type, read, fields);
}
