/** Decides what each slice is for, which sprite it belongs to and where it is on a frame. */
import { getOwn, listOf, nonNegative, optional, show, type Json, type Problem } from '../../check';
import type { Budget } from '../input/budget';
import { fault, field } from '../input/faults';
import type { Animation } from './animation';
import { countWhile } from './lists';
import type { AsepriteOptions, HitboxSettings, HurtboxSettings, SliceSettings } from './options';
import type { Sheet, Slice, SliceKey, UserData } from './sheet';

interface Chosen<Settings> {
  readonly slice: Slice;
  readonly settings: Settings;
}

/** The slices that matter to one sprite. */
export interface Roles {
  readonly hitboxes: Chosen<HitboxSettings & SliceSettings>[];
  readonly hurtboxes: Chosen<HurtboxSettings>[];
  /** With only the keys under which it is present, of which there is at least one. */
  readonly origin: Slice | undefined;
}

/** A key of zero size is how an export says that a slice is absent from there on. */
export const isPresent = ({ bounds }: SliceKey): boolean => bounds.w > 0 && bounds.h > 0;

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u);

function mustExist(sheet: Sheet, option: string, name: string): void {
  const known = new Set(sheet.slices?.map((slice) => slice.name));
  if (known.has(name)) return;
  const fix = known.size
    ? `Use one of ${listOf(known)}.`
    : 'It has no slices: tick Output > Meta > Slices, or pass --list-slices.';
  throw fault(`options.${option}`, `names the slice ${show(name)}, which the sheet lacks. ${fix}`);
}

function namesIn(given: readonly string[] | object = []): readonly string[] {
  return Array.isArray(given) ? given : Object.keys(given);
}

function choose<T>(
  sheet: Sheet,
  options: AsepriteOptions,
  option: 'hitboxes' | 'hurtboxes',
  isDefault: (words: string[]) => boolean,
): Chosen<T>[] {
  const given = options[option];
  const wanted = new Set(namesIn(given));
  const taken = new Set([...namesIn(options.hitboxes), ...namesIn(options.hurtboxes), options.origin]);
  for (const name of wanted) mustExist(sheet, option, name);
  const settings = (Array.isArray(given) ? {} : (given ?? {})) as Record<string, T>;
  return (sheet.slices ?? [])
    .filter(({ name }) => (given ? wanted.has(name) : !taken.has(name) && isDefault(wordsOf(name))))
    .map((slice) => ({ slice, settings: getOwn(settings, slice.name) ?? ({} as T) }));
}

/**
 * The sprites that own a slice. A sheet of several lists all their slices together, so a slice must either start with
 * its sprite's title or be one of as many namesakes as there are sprites.
 */
function ownersOf(slice: Slice, sheet: Sheet, titles: ReadonlyMap<number, string>): number[] {
  const sprites = [...titles.keys()];
  if (sprites.length === 1) return sprites;
  const namesakes = sheet.slices!.filter(({ name }) => name === slice.name);
  if (namesakes.length === sprites.length) return [sprites[namesakes.indexOf(slice)]!];
  const words = wordsOf(slice.name);
  const shared = sprites.map((sprite) => {
    const title = wordsOf(titles.get(sprite)!);
    const differs = words.findIndex((word, i) => word !== title[i]);
    return differs < 0 ? words.length : differs;
  });
  const most = shared.reduce((a, b) => Math.max(a, b));
  const owners = sprites.filter((_, i) => shared[i] === most);
  if (owners.length === 1) return owners;
  const fix = "Start its name with its sprite's title, or export each sprite on its own.";
  throw fault(`the slice ${show(slice.name)}`, `could belong to any of the sheet's ${sprites.length} sprites. ${fix}`);
}

/** The roles of the slices, for each sprite that has an animation. */
export function rolesOf(
  sheet: Sheet,
  animations: readonly Animation[],
  options: AsepriteOptions,
  budget: Budget,
): Map<number, Roles> {
  const isHurt = (words: string[]): boolean => words.some((word) => word.startsWith('hurt'));
  const isHit = (words: string[]): boolean => !isHurt(words) && words.some((word) => /^(hit|attack)/.test(word));
  const hitboxes = choose<HitboxSettings & SliceSettings>(sheet, options, 'hitboxes', isHit);
  const hurtboxes = choose<HurtboxSettings>(sheet, options, 'hurtboxes', isHurt);
  const { origin } = options;
  if (typeof origin === 'string') mustExist(sheet, 'origin', origin);
  const origins = (sheet.slices ?? []).filter(
    ({ name, keys }) => keys.some(isPresent) && (origin ? name === origin : /^(origin|pivot)$/i.test(name)),
  );

  const titles = new Map(
    animations.map(({ sprite, pictures }) => [sprite, sheet.frames[pictures[0]!.index]!.filename ?? '']),
  );
  const used = [...hitboxes, ...hurtboxes].map(({ slice }) => slice).concat(origins);
  if (titles.size > 1) budget.spend(used.length * (titles.size + (sheet.slices?.length ?? 0)));
  const owners = new Map(used.map((slice) => [slice, ownersOf(slice, sheet, titles)]));
  return new Map(
    [...titles.keys()].map((sprite) => {
      const isOwn = (slice: Slice): boolean => owners.get(slice)!.includes(sprite);
      const anchor = origins.find(isOwn);
      const roles: Roles = {
        hitboxes: hitboxes.filter(({ slice }) => isOwn(slice)),
        hurtboxes: hurtboxes.filter(({ slice }) => isOwn(slice)),
        origin: anchor && { ...anchor, keys: anchor.keys.filter(isPresent) },
      };
      return [sprite, roles];
    }),
  );
}

/** The last key at or before a frame. */
export function keyAt({ keys }: Slice, number: number): SliceKey | undefined {
  return keys[countWhile(keys, ({ frame }) => frame <= number) - 1];
}

/** A number that an artist gave a tag or slice: as a property, or in its user data as `key=2`, `key: 2` or JSON. */
export function numberIn(owner: UserData & { name: string }, key: 'damage' | 'multiplier'): number | undefined {
  const written = new RegExp(`(?<!\\w[-.]?)${key}"?\\s*[=:]\\s*"?((?:[^\\s;,"}]|,\\d)*)`, 'i').exec(
    owner.data ?? '',
  )?.[1];
  const value = owner.properties?.[key] ?? (written && /^\d*\.?\d+$/.test(written) ? Number(written) : written);
  try {
    return field(key, optional(nonNegative), value);
  } catch (error) {
    throw fault(`the ${key} in the user data of ${show(owner.name)}`, (error as Problem).complaint);
  }
}

/** A tag's or slice's user data, for the `data` of its clip or hitbox. */
export function dataOf({ data, properties }: UserData): Json | undefined {
  return data === undefined && properties === undefined ? undefined : { aseprite: { data, properties } };
}
