/** Adds a list of features up to one vocabulary of entities, commands and events. */
import {
  isPlainObject,
  listOf,
  mustBe,
  name,
  parse,
  parseArgument,
  refine,
  text,
  trusting,
  unfrozen,
  type Parser,
} from '../../check';
import type { BodyDefinition } from '../model/body';
import { rejectAll, toEntity, type CommandSpec, type Make, type Vocabulary } from './commands';
import { Issued, Local, optionalCommands, type AnyCommand, type Mechanics, type TickContext } from './context';
import { EntitySchema, gathered } from './entity-schema';
import { ATTACK_ROUTES } from './events';
import type { AnyFeature } from './feature';
import type { Listener } from './hook';
import { checkingFields, despawn, renewed, set, spawn, unlinkDeparted } from './lifecycle';
import { RESERVED_KINDS } from './namesakes';
import { PerEntity } from './parts';
import type { Constants } from './state';

/** The round's commands that wait for the rest of it. */
const lateCommands = new Local<Issued[]>('tick', () => []);

/** The ids that have passed from one entity to another in this round. */
const replacedIds = new Local('tick', () => new Set<string>());

/** Whether an optional command was made for an entity that another has since replaced. */
function isOvertaken(context: TickContext, command: AnyCommand): boolean {
  const replaced = replacedIds.get(context);
  if (replaced.size === 0 || !context.isOptional(command)) return false;
  return Object.entries(command).some(([field, id]) => ['id', 'owner', 'target'].includes(field) && replaced.has(id));
}

const forgetLastLife = renewed.on((context, slot, last) => {
  const { id } = context.state.at(slot);
  if (last === 'gone') replacedIds.get(context).add(id);
  const isForIt = ({ command }: Issued): boolean => 'target' in command && command.target === id;
  lateCommands.set(context, rejectAll(context, lateCommands.get(context), isForIt, last));
});

const optionsObject: Parser<unknown> = (value) => {
  if (!isPlainObject(value)) throw mustBe(value, 'an object');
};

export class Schema implements Vocabulary {
  readonly entity: EntitySchema;
  readonly parts: Pick<Constants, 'worldParts' | 'entityParts'>;
  readonly saved: NonNullable<AnyFeature['saved']>;
  /** Every kind of event, with the fields that name an entity. */
  readonly routes: Readonly<Record<string, readonly string[]>>;
  readonly cmd: object;
  readonly #specs: ReadonlyMap<unknown, CommandSpec>;
  readonly #parsers = new Map<unknown, Parser<AnyCommand>>();
  readonly #listeners = new Map<object, Listener[]>();

  constructor(
    private readonly features: readonly AnyFeature[],
    fieldOrder: readonly string[],
  ) {
    this.entity = new EntitySchema(features, fieldOrder);
    const parts = Object.values(gathered(features, 'state'));
    this.parts = {
      worldParts: parts.filter((part) => !(part instanceof PerEntity)),
      entityParts: parts.filter((part) => part instanceof PerEntity),
    };
    this.saved = gathered(features, 'saved');
    // The routes of a rejection are fields of its command.
    const own = { spawn: ['entity'], despawn: ['entity'], rejected: ['id', ...ATTACK_ROUTES], error: [] };
    this.routes = { ...gathered(features, 'events'), ...own };
    this.#specs = new Map(
      Object.entries<CommandSpec>({ ...this.#lifecycleCommands(), ...gathered(features, 'commands') }),
    );
    for (const [type, spec] of this.#specs) {
      const parser = unfrozen<AnyCommand>({
        type: text,
        ...(typeof spec.fields === 'function' ? spec.fields(this) : spec.fields),
      });
      this.#parsers.set(type, spec.refine ? refine(parser, spec.refine) : parser);
    }
    for (const listener of [forgetLastLife, ...features.flatMap(({ listens = [] }) => listens)]) {
      this.#listeners.set(listener.hook, [...(this.#listeners.get(listener.hook) ?? []), listener]);
    }
    const { make } = this;
    const lifecycle = {
      spawn: (definition: object) => make('spawn', { definition }),
      despawn: (id: string) => make('despawn', { id }),
      set: (id: string, fields: object) => make('set', { id, fields }),
    };
    this.cmd = Object.assign(lifecycle, ...features.map(({ cmd }) => cmd?.(make)));
  }

  /** Any command, whether `cmd.*` made it or it arrived as JSON. */
  readonly command: Parser<AnyCommand> = trusting((value, reading) => {
    if (!isPlainObject(value)) throw mustBe(value, 'a command, such as cmd.damage({ target, amount })');
    const parser = this.#parsers.get(value['type']);
    if (parser) return parser(value, reading);
    throw mustBe(
      value['type'],
      `one of ${listOf(this.#parsers.keys() as Iterable<string>)}`,
      'Make it with cmd.*.',
    ).within('type');
  });

  readonly customKind: Parser<string> = refine(name, (kind) => {
    if (RESERVED_KINDS.includes(kind)) throw mustBe(kind, "a name that none of the world's own events has");
  });

  readonly make: Make = (type, fields, options) => {
    const where = `cmd.${type}`;
    if (options !== undefined) parseArgument(where, 'options', optionsObject, options);
    (fields as { type?: string }).type = type;
    return parse(where, this.command, options ? { ...options, ...fields } : fields) as never;
  };

  /** What one world's ticks run on. */
  createMechanics(): Mechanics {
    return {
      caches: this.features.flatMap(({ caches = [] }) => caches),
      command: this.command,
      routes: this.routes,
      listenersOf: (hook) => this.#listeners.get(hook) ?? [],
      applyCommand: (context, issued) => this.#apply(context, issued, false),
      check: (context, command, reading) => this.#specs.get(command.type)!.check?.(context, command, reading),
      traitsOf: this.entity.createKinds(),
      isTrait: (field) => this.entity.traitNames.includes(field),
      entityAt: (state, slot) => this.entity.entityAt(state, slot),
    };
  }

  /** Applies a round's commands in order, unlinks those who have gone, and then applies the late commands. */
  applyAll(context: TickContext, commands: readonly Issued[]): void {
    for (const issued of commands) this.#apply(context, issued, false);
    unlinkDeparted(context);
    for (const issued of lateCommands.get(context).splice(0)) this.#apply(context, issued, true);
    if (replacedIds.get(context).size > 0) replacedIds.get(context).clear();
  }

  #apply(context: TickContext, issued: Issued, isLate: boolean): void {
    const spec = this.#specs.get(issued.command.type)!;
    context.cause = issued.cause;
    if (!isLate && isOvertaken(context, issued.command)) return;
    if (spec.isLate && !isLate) return void lateCommands.get(context).push(issued);
    if ('recorded' in spec) {
      const recorded = spec.recorded(context, issued.command);
      if (optionalCommands.get(issued.command)) optionalCommands.set(recorded, true);
      issued.command = recorded;
      return this.#apply(context, issued, isLate);
    }
    const reason = spec.apply(context, issued.command);
    if (reason) context.reject(issued.command, reason);
  }

  #lifecycleCommands(): object {
    const change = (context: TickContext, slot: number, { fields }: { readonly fields: object }): string | void => {
      for (const feature of this.features) {
        const reason = feature.whyNotSet?.(context.state.at(slot), fields as never);
        if (reason) return reason;
      }
      return set(context, slot, fields);
    };
    return {
      spawn: {
        fields: { definition: this.entity.definition },
        check: (context, { definition }) => context.raise(checkingFields, context, definition as never),
        apply: spawn,
      } satisfies CommandSpec<{ readonly definition: BodyDefinition }>,
      despawn: { fields: { id: name }, apply: toEntity(despawn) },
      set: {
        fields: { id: name, fields: this.entity.changes },
        check: (context, { fields }) => context.raise(checkingFields, context, fields as never),
        apply: toEntity(change),
      } satisfies CommandSpec<{ readonly id: string; readonly fields: object }>,
    };
  }
}
