/** Turns one object into entities: one, unless it is a polyline, a repaired polygon or a tile with several collision shapes. */
import { moving, turning } from './affine';
import { bodiesOf, pointAt, type Body } from './bodies';
import { boundsOf, centreOf, type Bounds } from './bounds';
import type { Identity, Level, Setting } from './level';
import type { Resolved } from './library';
import { frameOf, partsOf, tileObjectFrame, type Part } from './placing';
import { over, verdictOn, type Role, type Verdict } from './roles';

/** The object's own outline, and its tile's collision shapes. */
function figureOf({ object, tile }: Resolved, { grid, precision }: Level): { outline: Body[]; parts: Part[] } {
  if (!tile) {
    // Text stays upright in an isometric or oblique map.
    const frame = frameOf(object, grid.projection, object.text && moving(0, 0));
    return { outline: bodiesOf(object, frame, precision), parts: [] };
  }
  const frame = tileObjectFrame(object, tile, grid);
  const [width, height] = tile.size;
  return { outline: bodiesOf({ width, height }, frame, precision), parts: partsOf(tile, frame, precision) };
}

/** For an object of which nothing says what it is. A class marks a thing of the game's own, which should block nobody. */
function usualRole(resolved: Resolved, hasCollision: boolean): Role {
  return resolved.class === '' && (!resolved.tile || hasCollision) ? 'solid' : 'trigger';
}

export function addObject(raw: unknown, layer: Setting, level: Level): void {
  const resolved = level.library.resolve(raw, level.scope);
  const { id, name, visible, text, rotation } = resolved.object;
  // A caption in a layer of walls is not a wall.
  const verdict = over(verdictOn(resolved, level.options), text ? { role: 'spawn' } : layer.verdict);
  if (verdict.role === 'ignore') return;

  const { outline, parts } = figureOf(resolved, level);
  level.charge([...outline, ...parts.map(({ body }) => body)]);
  const bounds: Bounds = boundsOf(
    outline.flatMap(({ bounds: [l, t, r, b] }): [number, number][] => [
      [l, t],
      [r, b],
    ]),
  );
  const hasCollision = parts.some(({ body }) => body.shape);
  const [cos, sin] = turning(rotation ?? 0);

  const add = (body: Body, { role = usualRole(resolved, hasCollision), fields }: Verdict, part?: Resolved): void => {
    if (role === 'ignore') return;
    const identity: Identity = {
      id,
      name,
      visible,
      bounds,
      fields,
      role: role === 'passable' ? 'trigger' : role,
      class: resolved.class || (part?.class ?? ''),
      properties: part ? level.library.inherit(resolved, part).properties : resolved.properties,
      text: text && (text.text ?? ''),
      facing: rotation ? [cos, sin] : undefined,
    };
    level.count.spend(1);
    level.add(String(id ?? 'object'), body, identity, layer);
  };

  if (verdict.role === 'spawn') return add(pointAt(centreOf(bounds)), verdict);
  if (verdict.fields?.shape) return add({ ...outline[0]!, position: centreOf(bounds) }, verdict);
  if (!hasCollision) for (const body of outline) add(body, verdict);
  for (const { body, source } of parts) add(body, over(verdictOn(source, level.options), verdict), source);
}
