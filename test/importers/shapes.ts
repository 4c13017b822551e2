/** Plain geometry for checking imported entities, written apart from the library's own. */

export function boundsOf({ position: [x, y], shape }) {
  let points = [[0, 0]];
  if (shape?.type === 'box') points = [shape.size.map((side) => -side / 2), shape.size.map((side) => side / 2)];
  if (shape?.type === 'polygon') points = shape.points;
  if (shape?.type === 'capsule') points = [shape.from, shape.to];
  const radius = shape?.radius ?? 0;
  const [xs, ys] = [points.map((point) => x + point[0]), points.map((point) => y + point[1])];
  return [Math.min(...xs) - radius, Math.min(...ys) - radius, Math.max(...xs) + radius, Math.max(...ys) + radius];
}

export function areaOf({ shape }) {
  if (shape.type === 'box') return shape.size[0] * shape.size[1];
  const { points } = shape;
  return Math.abs(points.reduce((sum, [x, y], i) => sum + x * points.at(i - 1)[1] - y * points.at(i - 1)[0], 0)) / 2;
}

/** For boxes and polygons. */
export function contains({ position, shape }, point) {
  const [x, y] = [point[0] - position[0], point[1] - position[1]];
  if (shape.type === 'box') return Math.abs(x) <= shape.size[0] / 2 && Math.abs(y) <= shape.size[1] / 2;
  const crossings = shape.points.filter(([x1, y1], i) => {
    const [x0, y0] = shape.points.at(i - 1);
    return y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0);
  });
  return crossings.length % 2 === 1;
}

export const toHundredths = (numbers) => numbers.map((number) => Math.round(number * 100) / 100 + 0);
