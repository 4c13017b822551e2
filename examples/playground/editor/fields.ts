/** What can be typed for each kind of item. */
import type { Amount, Clip, Dimensions, HitboxWindow, Placement, Shape } from 'rx-combat';
import { alongAxes } from '../play/vectors';
import { shifted, withFields, type Grip, type Item } from './items';
import type { Venue } from './rehearsal';

export interface Field {
  readonly label: string;
  readonly value: string | number;
  readonly placeholder?: string;
  readonly choices?: readonly string[];
  /** The clip with this typed in. @throws If it makes no sense. */
  apply(text: string): Clip;
}

function numberIn(label: string, text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new TypeError(`${label} must be a number.`);
  return Number(text);
}

export function wholeNumberIn(label: string, text: string, least: number, most: number): number {
  const value = numberIn(label, text);
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`${label} is ${value} but must be a whole number from ${least} to ${most}.`);
}

export function fieldsOf(clip: Clip, item: Item, length: number, { dimensions, tickRate }: Venue): Field[] {
  const text = (label: string, value: string, change: (text: string) => object, more?: Partial<Field>): Field => ({
    label,
    value,
    apply: (typed) => withFields(clip, item, change(typed.trim())),
    ...more,
  });
  const number = (label: string, value: number, change: (value: number) => object): Field => ({
    label,
    value: Number(value.toPrecision(6)),
    apply: (typed) => withFields(clip, item, change(numberIn(label, typed))),
  });
  const tick = (label: string, value: number, grip: Grip, least: number, most: number): Field => ({
    label,
    value,
    apply: (typed) => shifted(clip, item, grip, wholeNumberIn(label, typed, least, most) - value, tickRate),
  });
  const vector = (label: string, parts: readonly number[], change: (parts: number[]) => object): Field[] =>
    parts.map((part, axis) =>
      number(`${label} ${'xyzw'[axis]}`, part, (value) => change(parts.map((old, i) => (i === axis ? value : old)))),
    );
  const size = (shape: Shape): Field[] => {
    const measure = (label: string, key: string, value: number): Field =>
      number(label, value, (typed) => ({ shape: { ...shape, [key]: typed } }));
    if (shape.type === 'box') return vector('Size', shape.size, (size) => ({ shape: { ...shape, size } }));
    if (shape.type === 'cone')
      return [measure('Range', 'range', shape.range), measure('Arc', 'fovDegrees', shape.fovDegrees)];
    return [
      ...('radius' in shape ? [measure('Radius', 'radius', shape.radius)] : []),
      ...('height' in shape ? [measure('Height', 'height', shape.height)] : []),
    ];
  };
  const turning = (turn: Placement['turn']): Field =>
    text('Turn', turn ?? 'default', (chosen) => ({ turn: chosen === 'default' ? undefined : chosen }), {
      choices: ['default', 'rotate', 'mirror'],
    });
  const placement = ({ shape, offset, offsets, turn }: Placement): Field[] => [
    ...size(shape),
    ...(offsets ? [] : vector('Offset', offset ?? alongAxes(dimensions, [], []), (offset) => ({ offset }))),
    ...(offsets ? [] : [turning(turn)]),
  ];

  const name = text('Name', item.label, (name) => ({ name }));
  const span = [
    tick('First tick', item.from, 'whole', 0, length - (item.to - item.from)),
    tick('Ticks', item.to - item.from, 'to', 1, length - item.from),
  ];
  switch (item.track) {
    case 'hitboxes': {
      const hitbox: HitboxWindow<Dimensions, Amount> = clip.hitboxes![item.index]!;
      const { damage = 0 } = hitbox;
      const strength =
        typeof damage === 'number'
          ? number('Damage', damage, (typed) => ({ damage: typed }))
          : number(`Times ${damage.stat}`, damage.times ?? 1, (times) => ({ damage: { ...damage, times } }));
      return [name, ...span, strength, ...placement(hitbox)];
    }
    case 'hurtboxes': {
      const hurtbox = clip.hurtboxes![item.index]!;
      const multiplier = number('Multiplier', hurtbox.multiplier ?? 1, (multiplier) => ({ multiplier }));
      return [name, ...span, multiplier, ...placement(hurtbox)];
    }
    case 'markers':
      return [name, tick('Tick', item.from, 'whole', 0, length)];
    case 'cancels': {
      const { into = [], on = 'always', priority = 0 } = clip.cancels![item.index]!;
      const names = (typed: string) => ({ into: typed ? typed.split(',').map((part) => part.trim()) : undefined });
      return [
        text('Into', into.join(', '), names, { placeholder: 'any clip' }),
        ...span,
        text('On', on, (on) => ({ on }), { choices: ['always', 'hit', 'block'] }),
        number('Priority', priority, (priority) => ({ priority })),
      ];
    }
    case 'windows':
      return [text('Tag', item.label, (tag) => ({ tag })), ...span];
    case 'motion': {
      const { move, turn } = clip.motion![item.index]!;
      return [...span, ...vector('Move', move, (parts) => ({ move: parts })), turning(turn)];
    }
  }
}
