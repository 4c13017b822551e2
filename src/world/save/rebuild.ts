/** Makes a state from a save whose fields are well formed, and refuses one that no world could have been in. */
import { getOwn, mustBe, Problem, type Json } from '../../check';
import { isCueDue } from '../commands/clips';
import { schedule, timerKey } from '../commands/timers';
import type { Clip } from '../definitions/clip';
import type { Health } from '../definitions/entity';
import { compareText } from '../order';
import { createRecord, isDead, type MutableRecord, type Play } from '../record';
import { State, STATE_TABLE, type Constants } from '../state';
import { NONE } from '../store/lists';
import { playTime, timelineOf } from '../timeline';
import { Kinds } from '../traits';
import type { ByName, SavedEntity } from './document';
import type { Save } from './schema';

type Path = (string | number)[];

function expect(holds: unknown, value: unknown, expectation: string, ...path: Path): void {
  if (!holds) throw mustBe(value, expectation).within(...path);
}

function sorted<T>(fields: ByName<T> = {}): [string, T][] {
  return Object.entries(fields).sort((a, b) => compareText(a[0], b[0]));
}

/** The slots of the entities that `owner` refers to. The dead have left everything but their contacts. */
function slotsOf(state: State, owner: MutableRecord, ids: readonly string[], ...path: Path): readonly number[] {
  const mayBeDead = path[0] === 'touching';
  const slots = ids.map((id) => {
    const other = state.find(id);
    const fits = other && other !== owner && (mayBeDead || !isDead(other));
    expect(fits, id, `the id of another${mayBeDead ? '' : ' living'} entity in the save`, ...path);
    return state.slotOf(id)!;
  });
  expect(new Set(ids).size === ids.length, ids, 'a list without repeats', ...path);
  expect(mayBeDead || ids.length === 0 || !isDead(owner), ids, 'empty for the dead', ...path);
  return slots;
}

function playOf(state: State, { play, plays = 0 }: SavedEntity<number>, clips: readonly Clip[]): Play | undefined {
  if (!play) return undefined;
  const clip = clips[play.clip];
  expect(clip, play.clip, 'a place in playing', 'play', 'clip');
  expect(play.number === plays, play.number, `the same as plays, ${plays}`, 'play', 'number');
  expect(play.since <= state.head.tick, play.since, 'no later than tick', 'play', 'since');
  const full = { ...play, clip: clip! };
  // A loop that had fallen far behind its time would spend the next tick catching up, without end.
  const fits = play.cursor <= timelineOf(full.clip).cues.length && !isCueDue(full, playTime(state, full));
  if (!fits) throw new Problem('has a cycle and a cursor that do not fit its time.').within('play');
  return full;
}

/** Fills in what an entity is doing, once every entity has its slot. */
function link(state: State, slot: number, saved: SavedEntity<number>, clips: readonly Clip[]): void {
  const record = state.edit(slot);
  const { body, sensors, threat } = record.traits;
  const { order, velocity, threatTable: table } = saved;
  expect(body !== 'static' || velocity.every((part) => part === 0), velocity, 'zero for a static body', 'velocity');
  expect(!order || body === 'dynamic' || body === 'kinematic', order, `absent for a ${body} body`, 'order');
  expect(!table === !threat, table, 'given exactly when threat is', 'threatTable');
  record.modifiers = sorted(saved.modifiers).map(([key, { until, ...modifier }]) => ({
    key,
    modifier: Object.freeze(modifier),
    until,
  }));
  record.plays = saved.plays ?? 0;
  record.play = playOf(state, saved, clips);
  record.order = order;
  record.syncTo = saved.syncTo;
  state.touching.set(slot, slotsOf(state, record, saved.touching ?? NONE, 'touching'));
  state.inside.set(slot, slotsOf(state, record, saved.inside ?? NONE, 'inside'));
  record.turn = saved.turn ?? 0;
  state.hitboxes.set(slot, [...(saved.hitboxes ?? NONE)]);
  state.strikes.set(slot, [...(saved.strikes ?? NONE)]);
  const sensed = sorted(saved.sensed).map(([sensor, seen]) => {
    const definition = getOwn(sensors, sensor);
    const sightings = Object.values(seen);
    const isSensing = definition && definition.enabled !== false && sightings.length > 0;
    expect(isSensing, sensor, 'an enabled sensor that senses something', 'sensed');
    return {
      sensor,
      everyTicks: definition!.everyTicks ?? 1,
      turn: record.turn,
      slots: slotsOf(state, record, Object.keys(seen), 'sensed', sensor),
      positions: sightings.flatMap(({ position }) => position),
      forgetAt: sightings.some(({ forgetAt }) => forgetAt) ? sightings.map(({ forgetAt = 0 }) => forgetAt) : undefined,
    };
  });
  state.sightings.set(slot, sensed);
  if (!table) return;
  const enemies = slotsOf(state, record, Object.keys(table.rows), 'threatTable', 'rows');
  const rows = Object.values(table.rows).flatMap((row, i) => [enemies[i]!, row.threat, Number(row.attacked)]);
  state.threats.set(slot, rows);
  record.aggro = { target: table.target, pinnedUntil: table.pinnedUntil };
}

function addEntities(state: State, { entities }: Save, clips: readonly Clip[]): void {
  const isStatic = ([, { body }]: [string, SavedEntity<number>]): number => Number(body === 'static');
  // Movers first, as in a new world, so that they share as few pages as can be.
  const inOrder = sorted(entities).sort((a, b) => isStatic(a) - isStatic(b));
  const kinds = new Kinds();
  const slots = inOrder.map(([id, saved]) => {
    expect(id, id, 'keyed by ids that are not empty', 'entities');
    const { health, data = Object.freeze({}) } = saved;
    const record = createRecord(id, kinds.traitsOf(saved), saved.home, health as Health | undefined, data as Json);
    const slot = state.add(record);
    for (const column of ['position', 'velocity', 'facing'] as const) state[column].set(slot, saved[column]);
    return slot;
  });
  inOrder.forEach(([id, saved], i) => {
    try {
      link(state, slots[i]!, saved, clips);
    } catch (problem) {
      throw (problem as Problem).within('entities', id);
    }
  });
}

function addTimers(state: State, { timers, tick, lastTimer }: Save): void {
  timers.forEach(({ serial, due, command, key, owner }, i) => {
    const isNext = serial > state.head.lastTimer && serial <= lastTimer;
    expect(isNext, serial, 'above the one before it, and no more than lastTimer', 'timers', i, 'serial');
    expect(due > tick, due, `later than tick, ${tick}`, 'timers', i, 'due');
    expect(!owner || state.find(owner), owner, 'the id of an entity in the save', 'timers', i, 'owner');
    expect(!key || !state.timers.get(timerKey(key)), key, 'a key that no other timer has', 'timers', i, 'key');
    state.head.lastTimer = serial - 1;
    // The clock still reads 0, so `due` ticks from now is exactly `due`.
    schedule({ state }, { type: 'after', seconds: 0, command, key, owner }, due);
  });
  state.head.lastTimer = lastTimer;
}

function addRows(state: State, save: Save): void {
  for (const [key, value] of Object.entries(save.state)) state.setRow(STATE_TABLE, false, key, value);
  for (const [table, { perEntity, rows }] of Object.entries(save.tables)) {
    expect(table, table, 'keyed by names that are not empty', 'tables');
    for (const [key, row] of Object.entries(rows)) {
      expect(!perEntity || state.find(key), key, 'keyed by the ids of entities in the save', 'tables', table, 'rows');
      state.setRow(table, perEntity, key, row);
    }
  }
}

/** @param clips - What stands for each of `save.playing`. */
export function rebuild(save: Save, constants: Constants, clips: readonly Clip[]): State {
  const state = new State(constants);
  const { head } = state;
  const { tick, seed, lastId, lastTurn, alliances, friendlyFire } = save;
  Object.assign(head, { tick, seed, lastId, lastTurn, relations: { alliances, friendlyFire } });
  for (const id of save.review) head.review = { top: id, rest: head.review };
  addEntities(state, save, clips);
  head.tick = 0;
  addTimers(state, save);
  head.tick = tick;
  addRows(state, save);
  return state;
}
