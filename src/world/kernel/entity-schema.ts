/** What an entity is once every feature has had its say: its definition, its traits and how it is shown. */
import { mustBe, nullable, object, refine, type Parser } from '../../check';
import { bodyFields, bodyProblem, isImmovable, type BodyDefinition, type BodyTraits } from '../model/body';
import type { AnyFeature } from './feature';
import type { State } from './state';

type Parsers = Record<string, Parser<unknown>>;

const BODY_TRAITS: { readonly [K in keyof BodyTraits]: (definition: BodyDefinition) => BodyTraits[K] } = {
  shape: ({ shape }) => shape,
  rotation: ({ rotation }) => rotation,
  body: ({ body, shape }) => body ?? (isImmovable(shape) ? 'static' : 'dynamic'),
  trigger: ({ trigger = false }) => trigger,
  crowd: ({ crowd }) => crowd || undefined,
  layer: ({ layer = 'default' }) => layer,
  mask: ({ mask }) => mask,
};

/** One member of every feature, merged. */
export function gathered<K extends keyof AnyFeature>(
  features: readonly AnyFeature[],
  member: K,
): NonNullable<AnyFeature[K]> {
  return Object.assign({}, ...features.map((feature) => feature[member]));
}

/** An object that has these fields in this order, all undefined. Spreading fields into it puts them in that order. */
export function blank(fields: readonly string[]): Record<string, unknown> {
  // The spread gives it V8's fast layout, whose copies are fast too.
  return { ...Object.fromEntries(fields.map((field) => [field, undefined])) };
}

/** Whether two JSON values are equal, down to the order of their fields. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  const others = Object.keys(b);
  let count = 0;
  for (const key in a) {
    if (key !== others[count++] || !isSame(a[key as keyof object], b[key as keyof object])) return false;
  }
  return count === others.length;
}

const KINDS_KEPT = 16;

export class EntitySchema {
  readonly fields: Parsers;
  readonly definition: Parser<BodyDefinition>;
  readonly changes: Parser<object>;
  readonly traitNames: readonly string[];
  readonly #traits: Readonly<Record<string, (definition: never) => unknown>>;
  readonly #view: readonly (readonly [string, NonNullable<AnyFeature['view']>[string]])[];
  readonly #blank: Record<string, unknown>;

  /** @param order - The fields that come first, in a definition and on an entity. */
  constructor(features: readonly AnyFeature[], order: readonly string[]) {
    const fields: Parsers = { ...bodyFields, ...gathered(features, 'fields') };
    this.fields = { ...(blank(order.filter((field) => field in fields)) as Parsers), ...fields };
    this.#traits = { ...BODY_TRAITS, ...gathered(features, 'traits') };
    this.traitNames = Object.keys(this.#traits);
    this.#view = Object.entries(gathered(features, 'view'));
    this.#blank = blank(order);

    this.definition = refine(object<BodyDefinition>(this.fields as never), (entity) => {
      const problem = bodyProblem(entity);
      if (problem) throw problem;
      if (entity.body === 'static' && entity.velocity?.some((part) => part !== 0)) {
        throw mustBe(entity.velocity, 'zero for a static body', "Use body: 'kinematic'.").within('velocity');
      }
    });
    const { id: _id, position: _position, velocity: _velocity, facing: _facing, ...changeable } = this.fields;
    // A trait with no default can be removed.
    for (const trait of this.traitNames) {
      if (this.#traits[trait]!({} as never) === undefined) changeable[trait] = nullable(changeable[trait]!);
    }
    this.changes = object({ ...changeable, ...gathered(features, 'changes') });
  }

  /**
   * Makes what gives definitions their traits. Entities of one kind get the same object, which then takes no memory
   * each and stays in the processor's cache. It has every field of an entity, so that showing one starts from a copy.
   */
  createKinds(): (definition: object) => BodyTraits {
    /** Newest first. */
    const recent: Record<string, unknown>[] = [];
    return (definition) => {
      const values = this.traitNames.map((trait) => this.#traits[trait]!(definition as never));
      let traits = recent.find((known) => this.traitNames.every((trait, i) => isSame(known[trait], values[i])));
      if (!traits) {
        traits = { ...this.#blank };
        for (const [i, trait] of this.traitNames.entries()) if (values[i] !== undefined) traits[trait] = values[i];
        // A trait that `#blank` lacks takes it out of V8's fast layout, and `get` is then eight times slower.
        traits = { ...traits };
        if (recent.unshift(traits) > KINDS_KEPT) recent.pop();
      }
      return traits as unknown as BodyTraits;
    };
  }

  /** A fresh view each time, whose shared parts are frozen, so that no reader can change the snapshot. */
  entityAt(state: State, slot: number): { readonly id: string } {
    const record = state.at(slot);
    const entity: Record<string, unknown> = { ...record.traits };
    entity['id'] = record.id;
    entity['position'] = state.position.get(slot);
    entity['velocity'] = state.velocity.get(slot);
    entity['facing'] = state.facing.get(slot);
    entity['alive'] = record.alive;
    for (const [field, show] of this.#view) {
      const value = show(state, record);
      if (value !== undefined) entity[field] = value;
    }
    return entity as { readonly id: string };
  }
}
