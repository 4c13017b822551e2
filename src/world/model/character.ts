/** What makes a body a character, for the features that treat one differently. */
import { flag, mustBe, nonNegative, object, optional, positive, Problem, refine, show, type Parser } from '../../check';
import type { Space } from '../../geometry/space';
import { lengthOf } from '../../geometry/unit';
import type { Vec } from '../../geometry/vector';
import * as vec from '../../geometry/vec';

/** How a character walks and jumps. `{}` takes every default. */
export interface CharacterOptions {
  /** The steepest slope that it can stand on, up to 89. It slides off anything steeper. Default: 50. */
  readonly maxSlopeDegrees?: number;
  /** The highest step that it walks up or down without leaving the ground, measured from its feet. Default: 0. */
  readonly stepHeight?: number;
  /** For how many seconds after walking off an edge it can still jump. Default: 0.1. */
  readonly coyote?: number;
  /** For how many seconds a jump that comes too early waits for a landing. Default: 0.1. */
  readonly jumpBuffer?: number;
  /** In units a second. Default: no limit. */
  readonly maxFallSpeed?: number;
  /** Whether it stops where its middle would pass an edge, and says so on `ledge$`. Knockback still takes it over. Default: false. */
  readonly stopAtLedges?: boolean;
}

const STEEPEST = 89;

export const characterOptions: Parser<CharacterOptions> = (value, reading) => {
  if (typeof value === 'boolean') throw mustBe(value, 'an object', 'Write character: {} for the defaults.');
  return options(value, reading);
};

const options = object<CharacterOptions>({
  maxSlopeDegrees: optional(
    refine(nonNegative, (degrees) => {
      if (degrees > STEEPEST) throw mustBe(degrees, `from 0 to ${STEEPEST}`);
    }),
  ),
  stepHeight: optional(nonNegative),
  coyote: optional(nonNegative),
  jumpBuffer: optional(nonNegative),
  maxFallSpeed: optional(positive),
  stopAtLedges: optional(flag),
});

/** Given a definition, an entity or a record's traits. */
export function characterOf(traits: object): CharacterOptions | undefined {
  return (traits as { readonly character?: CharacterOptions | null }).character ?? undefined;
}

/** Whether a solid only holds up what comes down on it. It blocks no sight and no shot. */
export function isOneWay(traits: object): boolean {
  return (traits as { readonly oneWay?: boolean }).oneWay === true;
}

interface Body {
  readonly shape?: { readonly type: string };
  readonly body?: string;
  readonly trigger?: boolean;
  readonly rotation?: unknown;
}

/** What is wrong with making this body a character, if anything. */
export function characterProblem(definition: Body): Problem | undefined {
  if (!characterOf(definition)) return undefined;
  const { shape, body = 'dynamic', trigger, rotation } = definition;
  const refusal = (field: string, value: unknown, rule: string): Problem =>
    new Problem(`is ${show(value)}, but a character ${rule}`).within(field);
  if (shape?.type !== 'sphere' && shape?.type !== 'box' && shape?.type !== 'capsule') {
    return refusal('shape', shape?.type, 'needs a sphere, a box or a capsule, such as capsule({ radius, height }).');
  }
  if (body !== 'dynamic') return refusal('body', body, 'must be dynamic. Leave body out.');
  if (trigger) return refusal('trigger', trigger, 'must be solid. Leave trigger out.');
  if (rotation !== undefined) return refusal('rotation', rotation, 'stays upright. Turn it with facing.');
  return isOneWay(definition) ? refusal('oneWay', true, 'holds nobody up. Leave oneWay out.') : undefined;
}

/** The fields that only the built-in physics can honour, each with the value that asks nothing of it. */
const BUILT_IN_ONLY = { character: undefined, weight: undefined, pushable: true, oneWay: false, crowd: false };

/** The settings that decide whether a world can have characters. */
export interface WorldSettings {
  readonly space: Space;
  readonly gravity: Vec | undefined;
  /** Absent for the built-in physics. */
  readonly supports?: readonly string[];
}

/** Why this world cannot honour a body's fields, if it cannot. */
export function settingsProblem(fields: object, { space, gravity, supports }: WorldSettings): Problem | undefined {
  for (const [field, harmless] of supports ? Object.entries(BUILT_IN_ONLY) : []) {
    const value = (fields as Record<string, unknown>)[field] ?? harmless;
    if (value === harmless) continue;
    const fix = `Leave out the world's physics option, or leave out ${field}.`;
    return new Problem(`is ${show(value)}, which needs the built-in physics. ${fix}`).within(field);
  }
  if (!characterOf(fields)) return undefined;
  if (!gravity) {
    const example = show(vec.scale(space.up, -20));
    const fix = `Give the world gravity, such as ${example}. A top-down game needs no character: use cmd.setVelocity.`;
    return new Problem(`is given, but the world has no gravity. ${fix}`).within('character');
  }
  if (lengthOf(levelPart(upOf({ space, gravity }), space.up)) < 1e-9) return undefined;
  const complaint = `is given, but gravity, ${show(gravity)}, does not lie along up, ${show(space.up)}.`;
  return new Problem(`${complaint} Set the world's up to match.`).within('character');
}

/** Against gravity. Without gravity, the space's own. */
export function upOf({ space, gravity }: WorldSettings): Vec {
  return gravity ? vec.scale(vec.normalize(gravity), -1) : space.up;
}

/** A vector without its part along a unit direction. */
export function levelPart(vector: Vec, up: Vec): Vec {
  return vec.subtract(vector, vec.scale(up, vec.dot(vector, up)));
}

/** A direction made level and of length 1, or undefined if it is vertical. */
export function levelDirection(direction: Vec, up: Vec): Vec | undefined {
  const level = levelPart(direction, up);
  return lengthOf(level) > 1e-12 * lengthOf(direction) ? vec.normalize(level) : undefined;
}
