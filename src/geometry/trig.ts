/** Trigonometry from `+ - * /` and `sqrt` alone, so that every JavaScript engine gives the same bits. */

const HALF_PI = Math.PI / 2;

// π/2 in three pieces. The first two are short enough that whole multiples of them are exact (Cody and Waite).
const HALF_PI_HEAD = 1.5707963267341256;
const HALF_PI_MIDDLE = 6.077100506303966e-11;
const HALF_PI_TAIL = 2.0222662487959506e-21;

/** The sine of `quarters` right angles plus `rest` radians, from the Taylor series, for a `rest` within ±π/4. */
function sineOf(quarters: number, rest: number): number {
  const quadrant = ((quarters % 4) + 4) % 4;
  const isSine = quadrant % 2 === 0;
  let sum = 1;
  for (let power = isSine ? 19 : 18; power > 1; power -= 2) sum = 1 - (sum * rest * rest) / (power * (power - 1));
  if (isSine) sum *= rest;
  return (quadrant < 2 ? sum : -sum) + 0;
}

/** The sine of an angle, 0 or more, that is first advanced by `shift` right angles. */
function fromRadians(radians: number, shift: number): number {
  // Past a million the pieces of π/2 no longer multiply exactly. The remainder is off by less than the angle's last bit.
  const angle = radians > 1e6 ? radians % (2 * Math.PI) : radians;
  const quarters = Math.floor(angle / HALF_PI + 0.5);
  const rest = angle - quarters * HALF_PI_HEAD - quarters * HALF_PI_MIDDLE - quarters * HALF_PI_TAIL;
  return sineOf(quarters + shift, rest);
}

function fromDegrees(degrees: number, shift: number): number {
  const angle = degrees % 360;
  const quarters = Math.floor(angle / 90 + 0.5);
  const rest = angle - quarters * 90;
  const value = sineOf(quarters + shift, (rest * Math.PI) / 180);
  // The sine and cosine of a diagonal must be equal, or a point on it falls to one side.
  return rest === -45 ? Math.sign(value) * Math.SQRT1_2 : value;
}

export function sin(radians: number): number {
  return radians < 0 ? 0 - fromRadians(-radians, 0) : fromRadians(radians, 0);
}

export function cos(radians: number): number {
  return fromRadians(Math.abs(radians), 1);
}

/** Exact at multiples of 90. */
export function sinDegrees(degrees: number): number {
  return degrees < 0 ? 0 - fromDegrees(-degrees, 0) : fromDegrees(degrees, 0);
}

/** Exact at multiples of 90. */
export function cosDegrees(degrees: number): number {
  return fromDegrees(Math.abs(degrees), 1);
}

/** The arctangent of a slope from 0 to 1. */
function atan(slope: number): number {
  // Measuring steep slopes from the diagonal keeps the series short.
  const isSteep = slope > Math.SQRT2 - 1;
  const rest = isSteep ? (slope - 1) / (slope + 1) : slope;
  let sum = 0;
  for (let power = 43; power > 0; power -= 2) sum = 1 / power - sum * rest * rest;
  return sum * rest + (isSteep ? Math.PI / 4 : 0);
}

/** The angle from +x to `[x, y]`, from −π to π. It is 0 for `[0, 0]`, and −0 counts as 0. */
export function atan2(y: number, x: number): number {
  const rise = Math.abs(y);
  const run = Math.abs(x);
  const acute = rise === 0 ? 0 : rise > run ? HALF_PI - atan(run / rise) : atan(rise / run);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? 0 - angle : angle;
}
