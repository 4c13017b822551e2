/** Applies a patch to a save: to its text where a name is all that changes, and by commands where something must end. */
import { getOwn, isPlainObject, mustBe, type Json } from '../../check';
import { behaviorOf } from '../features/behaviors';
import { plays } from '../features/clips';
import { cmd, type Command } from '../features/cmd';
import { entityFields, type EntityDefinition } from '../features/entity';
import type { Health } from '../features/health';
import { defineTable } from '../features/tables';
import type { ByName, State } from '../kernel';
import type { Clip } from '../model';
import { Snapshot } from '../snapshot/snapshot';
import { toDocument, type SavedEntity } from './document';
import type { Migration, NamePatch, RestoreOptions } from './patch';

/** A waiting command under today's names, or `undefined` if it is dropped. It has yet to be checked. */
function renameCommand(command: unknown, patch: NamePatch, migrations: readonly Migration[]): unknown {
  if (!isPlainObject(command)) return command;
  const { type, clip, kind, fields } = command;
  if (type === 'after') {
    const inner = renameCommand(command['command'], patch, migrations);
    return inner === undefined && command['command'] !== undefined ? undefined : { ...command, command: inner };
  }
  if (type === 'play' && typeof clip === 'string') {
    const now = patch.translate('clips', clip);
    return now && { ...command, clip: now };
  }
  if (type === 'emit' && typeof kind === 'string' && isPlainObject(fields)) {
    let event: ReturnType<NonNullable<Migration['migrateEvent']>> = { kind, fields: fields as ByName<Json> };
    for (const migrate of new Set(migrations.map(({ migrateEvent }) => migrateEvent)))
      if (event && migrate) event = migrate(event, patch);
    return event && { ...command, ...event };
  }
  const field = type === 'spawn' ? 'definition' : 'fields';
  const entity = command[field];
  if (!isPlainObject(entity) || typeof entity['behavior'] !== 'string') return command;
  const behavior = patch.translate('behaviors', entity['behavior']) ?? (type === 'set' ? null : undefined);
  return { ...command, [field]: { ...entity, behavior } };
}

/** A rule's own tables begin with its name, and a behaviour's with `behaviors.` and its name. */
function renameTable(table: string, needs: ByName<unknown>, patch: NamePatch): string | undefined {
  for (const [kind, prefix] of Object.entries({ rules: '', behaviors: 'behaviors.' })) {
    const owners: unknown[] = Array.isArray(needs[kind]) ? needs[kind] : [];
    const owner = owners.find((one) => table.startsWith(`${prefix}${String(one)}/`) && one !== 'combat');
    if (typeof owner !== 'string') continue;
    const now = patch.translate(kind, owner);
    return now && prefix + now + table.slice(prefix.length + owner.length);
  }
  return table;
}

/** The fields of a save, with its timers and tables under today's names. What is malformed is left to be refused. */
export function renameFields(fields: ByName<unknown>, patch: NamePatch, migrations: readonly Migration[]): object {
  const { timers, tables, needs } = fields;
  if (!Array.isArray(timers) || !isPlainObject(tables) || !isPlainObject(needs)) return fields;
  const renameTimer = (timer: unknown): unknown[] => {
    if (!isPlainObject(timer) || timer['command'] === undefined) return [timer];
    const command = renameCommand(timer['command'], patch, migrations);
    return command === undefined ? [] : [{ ...timer, command }];
  };
  const renamed = Object.entries(tables).flatMap(([table, rows]) => {
    const now = renameTable(table, needs, patch);
    return now === undefined ? [] : [[now, rows] as const];
  });
  return { ...fields, timers: timers.flatMap(renameTimer), tables: Object.fromEntries(renamed) };
}

/** A clip in play goes on as it was saved, under today's names. */
export function renameClip(clip: Clip, patch: NamePatch): Clip {
  const now = (name: string): string => patch.translate('clips', name) ?? name;
  const cancels = clip.cancels?.map((way) => (way.into ? { ...way, into: way.into.map(now) } : way));
  return { ...clip, name: now(clip.name), ...(cancels && { cancels }) };
}

/** The commands that rename the behaviours, and stop the clips and behaviours that are dropped. */
export function windUp(state: State, patch: NamePatch): Command[] {
  return state.slots.entries().flatMap(([id, slot]) => {
    const clip = plays.get(state, slot)?.clip.name;
    const commands: Command[] = clip && patch.translate('clips', clip) === undefined ? [cmd.stop(id)] : [];
    const saved = behaviorOf(state.at(slot));
    const behavior = saved && patch.need('behaviors', saved);
    if (behavior === saved) return commands;
    commands.push(cmd.set(id, { behavior: behavior ?? null }));
    const minds = defineTable('behaviors', { perEntity: true });
    return behavior ? commands : [...commands, cmd.halt(id), cmd.lockOn(id, null), cmd.setRow(minds, id, undefined)];
  });
}

function definitionOf(saved: SavedEntity | undefined): EntityDefinition | undefined {
  if (!saved) return undefined;
  const own = Object.fromEntries(Object.entries(saved).filter(([field]) => Object.hasOwn(entityFields, field)));
  // Its modifiers are dropped, so any maximum health that they added goes too.
  const {
    givenMaxHealth: max,
    health,
    stats,
  } = saved as EntityDefinition & { givenMaxHealth?: number; health?: Health };
  const isRaised = health && max !== undefined && stats?.['maxHealth'] === undefined;
  return isRaised ? { ...own, health: { current: Math.min(health.current, max), max } } : own;
}

/** The commands that give a save some entities of the present. One that is the same in both keeps its contacts. */
export function takeOver(
  saved: Snapshot,
  present: Snapshot,
  keep: RestoreOptions['keep'],
  patch: NamePatch,
): Command[] {
  if (!keep) return [];
  const sideOf = (snapshot: Snapshot): { ids: ReadonlySet<string>; entities: ByName<SavedEntity> } => ({
    ids: new Set(typeof keep === 'function' ? snapshot.ids().filter((id) => keep(snapshot.get(id)!)) : keep),
    entities: toDocument(Snapshot.stateOf(snapshot)).entities,
  });
  const [before, now] = [sideOf(saved), sideOf(present)];
  return [...new Set([...before.ids, ...now.ids])].sort().flatMap((id) => {
    const [old, fresh] = [before, now].map(({ ids, entities }) =>
      // A generated id may mean different entities in the two.
      definitionOf(ids.has(id) || !id.startsWith('#') ? getOwn(entities, id) : undefined),
    );
    if (!old && !fresh) throw mustBe(id, 'an id in this world or in the save').within('options', 'keep');
    if (JSON.stringify(old) === JSON.stringify(fresh)) return [];
    if (old) patch.replaced.push(id);
    const spawn = fresh ? [cmd.spawn(!old && saved.has(id) ? fresh : { ...fresh, id })] : [];
    return [...(old ? [cmd.despawn(id)] : []), ...spawn] as Command[];
  });
}
