/** A small model of Aseprite's sheet exporter, which also says what each frame of its sheet really is. */

export interface Sprite {
  title: string;
  length: number;
  /** In Aseprite's order: by first frame, the longer first. */
  tags: [name: string, from: number, to: number][];
  empty?: number[];
}

export interface Settings {
  format?: string;
  splitTags?: boolean;
  layers?: string[];
  tag?: string;
  range?: [number, number];
  ignoreEmpty?: boolean;
}

const between = (from, to) => Array.from({ length: Math.max(0, to - from + 1) }, (_, i) => from + i);

/** The shortest tag that holds a frame, and of those the first. */
const innerTag = ({ tags }: Sprite, frame) =>
  tags.filter(([, from, to]) => frame >= from && frame <= to).sort((a, b) => a[2] - a[1] - (b[2] - b[1]))[0];

/** The tags that each get a stretch of the sheet, or `undefined` for the whole sprite. */
function partsOf(sprite: Sprite, { tag, splitTags, range }: Settings, frames: number[]) {
  const chosen = sprite.tags.find(([name]) => name === tag);
  if (chosen) return [chosen];
  if (!splitTags) return [undefined];
  const met = frames.map((frame) => innerTag(sprite, frame)).filter((one, i, all) => one && one !== all[i - 1]);
  const parts = range ? met : sprite.tags;
  return parts.length > 0 ? parts : [undefined];
}

function nameOf(format: string, fields: Record<string, string | number>) {
  return format.replace(/\{([a-z]+)(\d*)\}/g, (_, key, start) =>
    start ? String(Number(fields[key]) + Number(start)).padStart(start.length, '0') : String(fields[key]),
  );
}

export function exportSheet(sprites: Sprite[], settings: Settings) {
  const samples: { filename: string; sprite: Sprite; frame: number }[] = [];
  for (const sprite of sprites) {
    const [first, last] = settings.range ?? [0, Infinity];
    const chosen = between(first, Math.min(last, sprite.length - 1));
    for (const part of partsOf(sprite, settings, chosen)) {
      const frames = chosen.filter((frame) => !part || (frame >= part[1] && frame <= part[2]));
      for (const layer of settings.layers ?? ['']) {
        const usual = `{title}${layer && ' ({layer})'}${part ? ' #{tag}' : ''}${frames.length > 1 ? ' {frame}' : ''}.aseprite`;
        frames.forEach((frame, count) => {
          if (settings.ignoreEmpty && sprite.empty?.includes(frame)) return;
          const tag = part ?? innerTag(sprite, frame);
          const tagframe = tag ? frame - tag[1] : count;
          const fields = { title: sprite.title, layer, tag: tag?.[0] ?? '', frame: count, tagframe };
          samples.push({ filename: nameOf(settings.format ?? usual, fields), sprite, frame });
        });
      }
    }
  }
  // Each tag's user data is its place in this list, so that a clip can be traced to its tag whatever it is called.
  const tags = sprites.flatMap((sprite) => sprite.tags.map(([name, from, to]) => ({ name, from, to, sprite })));
  const file = {
    frames: samples.map(({ filename }) => ({ filename, duration: 100, sourceSize: { w: 8, h: 8 } })),
    meta: { frameTags: tags.map(({ name, from, to }, i) => ({ name, from, to, data: String(i) })) },
  };

  /** Whether each clip shows all that the sheet has of its tag, and no tag that was asked for has gone missing. */
  const isRight = (clips) =>
    tags.every(({ name, from, to, sprite }, i) => {
      const wanted = between(from, to).filter((frame) =>
        samples.some((one) => one.sprite === sprite && one.frame === frame),
      );
      const shown = clips
        .find(({ data }) => data.aseprite.data === String(i))
        ?.frames.map(({ frame }) => samples[frame]);
      const isAskedFor = settings.tag
        ? sprite.tags.find((one) => one[0] === settings.tag)?.[1] === from && name === settings.tag
        : !settings.range || wanted.length > to - from;
      if (!shown) return wanted.length === 0 || !isAskedFor;
      return shown.every((one) => one.sprite === sprite) && shown.map(({ frame }) => frame).join() === wanted.join();
    });
  return { file, isRight };
}

const sprite = (title, length, tags, empty?): Sprite => ({ title, length, tags, empty });

// prettier-ignore
export const SPRITES: Record<string, Sprite[]> = {
  'plain': [sprite('hero', 8, [['idle', 0, 1], ['run', 2, 4], ['attack', 5, 7]], [3])],
  'empty at the ends': [sprite('hero', 8, [['idle', 0, 2], ['attack', 3, 7]], [0, 7])],
  'empty where tags meet': [sprite('hero', 8, [['idle', 0, 2], ['attack', 3, 7]], [2, 3])],
  'untagged frames': [sprite('hero', 9, [['idle', 1, 2], ['attack', 4, 7]], [5])],
  'a title that holds a tag': [sprite('knight_attack', 6, [['idle', 0, 1], ['attack', 2, 5]], [3])],
  'a title that is a tag': [sprite('run', 6, [['idle', 0, 2], ['run', 3, 5]], [1])],
  'a title with digits and a #': [sprite('boss #2 v3', 6, [['2', 0, 1], ['attack #1', 2, 5]], [4])],
  'tags of one frame': [sprite('hero', 5, [['idle', 0, 1], ['hurt1', 2, 2], ['hurt2', 3, 3], ['hurt 3', 4, 4]], [1])],
  'tags that hold each other': [sprite('hero', 8, [['walk', 0, 1], ['walk left', 2, 3], ['left', 4, 6], ['walk 2', 7, 7]], [5])],
  'tags that end in digits': [sprite('hero2', 7, [['attack', 0, 1], ['attack 1', 2, 3], ['attack2', 4, 6]], [5])],
  'namesakes': [sprite('hero', 7, [['fall', 0, 1], ['duck', 2, 3], ['fall', 4, 6]], [5])],
  'nested tags': [sprite('hero', 8, [['idle', 0, 1], ['attack', 2, 7], ['windup', 2, 3], ['strike', 5, 6]], [4])],
  'a tag over all': [sprite('hero', 6, [['all', 0, 5], ['idle', 0, 1], ['attack', 2, 5]], [3])],
  'overlapping tags': [sprite('hero', 6, [['idle', 0, 3], ['attack', 2, 5]], [1])],
  'two sprites': [sprite('bat', 5, [['idle', 0, 1], ['attack', 2, 4]], [3]), sprite('orc', 7, [['idle', 0, 2], ['attack', 3, 6]], [1])],
  'numbered sprites': [sprite('orc 1', 6, [['idle', 0, 1], ['attack', 2, 5]]), sprite('orc 2', 6, [['idle', 0, 3], ['die', 4, 5]], [2])],
  'a sprite with no tags': [sprite('rock', 1, []), sprite('orc', 6, [['idle', 0, 1], ['attack', 2, 5]], [3])],
  'sprites named after tags': [sprite('idle', 3, [['attack', 0, 2]]), sprite('attack', 6, [['idle', 0, 3], ['die', 4, 5]], [1])],
};

export const FORMATS = [
  undefined,
  '{title} #{tag} {tagframe}',
  '{title} ({layer}) #{tag} {frame}.aseprite',
  '{title} {tag} {frame}.aseprite',
  '{title}_{tag}_{tagframe}',
  '{title}/{layer}/{tag}/{tagframe001}.png',
  '{tag}-{title}-{layer}-{frame1}',
  '{tag}:{frame}',
  '{tag}{tagframe}',
  '{title} {tag}',
  '{title}_{frame}',
  '{title}_{frame001}.png',
  '{title} {frame1}.aseprite',
  '{title} {tagframe}',
  '{frame}',
];

const CHOICES: Settings[] = [
  {},
  { splitTags: true },
  { tag: 'attack' },
  { range: [2, 5] },
  { range: [1, 4] },
  { range: [1, 4], splitTags: true },
];

/** Every mix of the settings, less those that put layers or sprites under one name on purpose. */
export function* everyExport() {
  for (const [kind, sprites] of Object.entries(SPRITES))
    for (const format of FORMATS)
      for (const choice of CHOICES)
        for (const layers of format && !format.includes('{layer}') ? [undefined] : [undefined, ['arms', 'run 2']])
          for (const ignoreEmpty of [false, true]) {
            const settings = { ...choice, format, layers, ignoreEmpty };
            yield { kind, sprites, settings, ...exportSheet(sprites, settings) };
          }
}
