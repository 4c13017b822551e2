import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import fc from 'fast-check';
import Papa from 'papaparse';
import { formatClips, parseClips } from 'rx-combat/importers';
import { describe, expect, it } from 'vitest';
import { AWKWARD_NAMES, clipsIn } from './clip-arbitraries';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const fixture = JSON.parse(read('../fixtures/clips/version-1.json'));

const CLEAN = `clip,type,name,from,to,duration,radius,x,damage
épée,hitbox,blade,0.05,0.15,0.3,42,-24,1250.5
épée,marker,whoosh,0.05,,,,,
`;
const SLASH = {
  name: 'épée',
  duration: 0.3,
  hitboxes: [
    { name: 'blade', from: 0.05, to: 0.15, shape: { type: 'sphere', radius: 42 }, offset: [-24, 0], damage: 1250.5 },
  ],
  markers: [{ name: 'whoosh', at: 0.05 }],
};
const byCell = (change) =>
  CLEAN.trim()
    .split('\n')
    .map((line) => change(line.split(',')).join(','))
    .join('\n');
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe('an error in a sheet is blamed on the cell that caused it', () => {
  it.each([
    ['from,to,width,height,damage', '0.1,0.2,,8,5', 'column D ("width") is missing'],
    ['from,to,width,height,damage', '0.1,0.2,,,5', 'column D ("width") is missing'],
    ['from,to,radius,width,height', '0.1,0.2,,,8', 'column E ("width") is missing'],
    ['from,to,width,height,depth', '0.1,0.2,,8,5', 'column D ("width") is missing'],
    ['from,to,range,fov', '0.1,0.2,,80', 'column D ("range") is missing'],
    ['from,to,radius', '0.1,0.2,', 'column D ("radius") is missing'],
    ['from,to,radius', '0.1,-3,4', 'column C ("to") is -3'],
    ['type,name,from', 'marker,step,', 'column D ("from") is missing'],
    ['from,to,radius,fps', '20,5,4,60', 'column C ("to") is "5", which in seconds is 0.08333 but must be later'],
  ])('%s: %s', (headings, cells, message) => {
    expect(() => parseClips(`clip,${headings}\njab,${cells}`)).toThrow(`row 2, ${message}`);
  });
});

describe('a sheet reads the same', () => {
  it.each([
    ['when clean', CLEAN],
    ['with a byte-order mark', `\uFEFF${CLEAN}`],
    ['with CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['with CR', CLEAN.replaceAll('\n', '\r')],
    ['with semicolons and decimal commas', CLEAN.replaceAll(',', ';').replaceAll('.', ',')],
    ['with quoted decimal commas', byCell((cells) => cells.map((cell) => `"${cell.replace('.', ',')}"`))],
    ['with tabs', CLEAN.replaceAll(',', '\t')],
    ['with a sep line', `sep=|\n${CLEAN.replaceAll(',', '|')}`],
    [
      'in any letter case',
      CLEAN.replace(/^.*|hitbox/gm, (text) => (text.startsWith('clip') ? text.toUpperCase() : text)).replace(
        'hitbox',
        'Hit Box',
      ),
    ],
    ['in any column order', byCell((cells) => cells.reverse())],
    ['with padding', byCell((cells) => cells.map((cell) => `  ${cell}\u00A0`))],
    ['with padding round quotes', byCell((cells) => cells.map((cell) => ` "${cell}" `))],
    ['with empty rows and columns', `\n${byCell((cells) => ['', ...cells, '']).replaceAll('\n', '\n\n,,,\n')}`],
    ['with a title', `[Draft] Moves; by clip, and more\n"Second\nline",,\n\n${CLEAN}`],
    ['with notes', byCell((cells) => [...cells, cells[0] === 'clip' ? 'Notes' : 'too slow']) + '\n# to do'],
    ['with the header repeated', CLEAN + CLEAN.split('\n')[0]],
    ['with short rows and merged cells', CLEAN.replace('épée,marker,whoosh,0.05,,,,,', ',marker,whoosh,0.05')],
    ['with dashes for nothing', CLEAN.replace(',,,,,', ',-,N/A,—,,')],
    [
      'with other spellings of numbers',
      CLEAN.replace('1250.5', '"1,250.50"').replace('-24', '−2.4E1').replace('42', "'42"),
    ],
    [
      'with other headings',
      CLEAN.replace(/.*/, 'Animation,Kind,Event Name,Start Time (s),end_time,Length,Radius,Offset X,DMG'),
    ],
    ['with no type column', byCell((cells) => cells.filter((_, i) => i !== 1))],
    [
      'with a row of units',
      CLEAN.replace('0.05,0.15', '50,150').replace('0.05', '50').replace('\n', '\n,,,ms,(ms),s,px,-,\n'),
    ],
    ['with a row of totals', `${CLEAN}Total,,,0.1,0.15,0.3,42,-24,1250.5`],
    ['in full-width characters', CLEAN.replace('from', 'from （ｓ）').replace('0.3', '０．３ｓ').replace('42', '４２')],
    ['with an accent stored in two ways', CLEAN.replace('épée,marker', 'épée,marker'.normalize('NFD'))],
    ['as UTF-8 bytes', new TextEncoder().encode(`\uFEFF${CLEAN}`).buffer],
    ['as UTF-16', utf16(`\uFEFF${CLEAN}`)],
    ['as UTF-16, big-endian and unmarked', utf16(CLEAN).swap16()],
    ['as Windows-1252', Buffer.from(CLEAN.replace('-24', '\x9624'), 'latin1')],
  ])('%s', (_, file) => {
    expect(parseClips(file)).toEqual([SLASH]);
  });
});

describe('a sheet', () => {
  const hitbox = (text, options?) => parseClips(text, options)[0].hitboxes[0];

  it('in frames counts from 1, and a window includes its last frame', () => {
    const expected = { duration: 0.5, hitboxes: [{ from: 0.15, to: 0.3, rehitEvery: 0.1 }] };
    expect(parseClips('clip,from,to,duration,rehit every,radius\njab,4,6,10,2,1', { fps: 20 })).toMatchObject([
      expected,
    ]);
    expect(parseClips('clip,Start Frame,End Frame,Frames,rehitEvery,radius,FPS\njab,4,6,10,100 ms,1,20')).toMatchObject(
      [expected],
    );
    expect(
      parseClips('clip,from,to,duration,rehitEvery,radius\njab,3f,5f,0.5s,2f,1', { fps: 20, firstFrame: 0 }),
    ).toMatchObject([expected]);
  });

  it('with no duration lasts to the end of its last window or frame', () => {
    expect(parseClips('clip,event,frame\nwalk,step,1\nwalk,step,6', { fps: 12 })).toEqual([
      {
        name: 'walk',
        duration: 0.5,
        markers: [
          { name: 'step', at: 0 },
          { name: 'step', at: 5 / 12 },
        ],
      },
    ]);
    expect(parseClips('clip,from,to,radius\na,50,150,1', { unit: 'milliseconds' })[0].duration).toBe(0.15);
  });

  it('implies shapes and dimensions by its measures', () => {
    const shape = (columns, values, options?) => hitbox(`clip,from,to,${columns}\na,0,1,${values}`, options).shape;
    expect(shape('width,height', '4,2')).toEqual({ type: 'box', size: [4, 2] });
    expect(shape('width,height,depth', '4,2,1')).toEqual({ type: 'box', size: [4, 2, 1] });
    expect(shape('range,fov', '4,90')).toEqual({ type: 'cone', range: 4, fovDegrees: 90 });
    expect(shape('radius,height', '1,4')).toEqual({ type: 'capsule', radius: 1, height: 4 });
    expect(shape('shape,radius', 'Circle,4')).toEqual({ type: 'sphere', radius: 4 });
    expect(hitbox('clip,from,to,radius,x\na,0,1,1,5', { dimensions: 3 }).offset).toEqual([5, 0, 0]);
  });

  it('takes lists, percentages, flags and data as people type them', () => {
    const text =
      'clip,from,to,radius,tags,multiplier,loop,data.push,data.sound,data.big\na,0,1,1,"fire, heavy",,Yes,2.5,thud,TRUE\na,0,1,1,,150%';
    expect(parseClips(text)).toMatchObject([
      {
        loop: true,
        hitboxes: [{ tags: ['fire', 'heavy'], data: { push: 2.5, sound: 'thud', big: true } }],
        hurtboxes: [{ multiplier: 1.5 }],
      },
    ]);
    expect(parseClips(`clip,duration\n'tis,1\n"'""x",1`).map(({ name }) => name)).toEqual(["'tis", `'"x`]);
  });

  it('may have a clip called Total, and clips that differ only in letter case if each has a row of its own', () => {
    const clips = parseClips('clip,type,duration\njab,clip,1\nJab,clip,1\nTotal,clip,1');
    expect(clips.map(({ name }) => name)).toEqual(['jab', 'Jab', 'Total']);
  });

  it('reads 1,250 as its other numbers or the options suggest', () => {
    const damage = (to, options?) => hitbox(`clip;from;to;radius;damage\na;0;${to};1;1,250`, options).damage;
    expect([damage('0,5'), damage('0.5'), damage('1', { decimal: ',' })]).toEqual([1.25, 1250, 1.25]);
    expect(() => damage('1')).toThrow(
      /row 2, column E \("damage"\) is "1,250", which could be a fraction or thousands. Pass decimal/,
    );
  });

  it.each([
    [
      'clip,from,to,radius\n\na,4,6,1',
      /row 3, column B \("from"\) is 4, which could be seconds or frames. Put the unit/,
    ],
    ['clip,name,frame\na,b,4', /column C \("frame"\) is "4", in frames, but the frame rate is unknown/],
    ['clip,name,frame,fps\na,b,0,60', /is 0 but must be a frame from 1 up. To count from 0, pass firstFrame: 0/],
    ['clip,name,at,fps\na,b,0.5,60', /is 0.5 but must be a whole number of frames. For seconds, write 0.5s/],
    ['clip,name,at\na,b,soon', /is "soon" but must be a time/],
    ['clip,duration,fps\na,1,0', /row 2, column C \("fps"\) is 0 but must be a number above 0/],
    ['Title\nclip,damge,to\n', /row 2, column B \("damge"\) is not a known column.*"data.damge"/],
    ['clip,from,start\n', /column C \("start"\) means the same as column B/],
    ['clip,duration\na,0,5', /row 2, column C is "5" but has no heading/],
    ['clip,duration\n,1', /row 2, column A \("clip"\) is missing/],
    ['clip,duration\na,1\na,0.5', /row 3, column B \("duration"\) is 0.5, but row 2 gives the same clip 1/],
    ['clip,duration\na,1\na,1', /row 3.*which row 2 already defines/],
    [
      'clip,name,at\njab,a,0.1\nJab.,b,0.2',
      /row 3, column A \("clip"\) is "Jab.", but row 2 has "jab". Spell them alike/,
    ],
    ['clip,duration\na,1\nLast edited in May', /row 3, column A.*says no more about it.*start the row with "# "/],
    ['clip,duration (s)\n,ms\na,1', /row 2, column A \("clip"\) is missing/],
    ['clip,duration\na,３０', /is 30, which could be seconds or frames/],
    ['clip,loop\na,yes', /row 2, column "duration" is missing/],
    ['clip,duration,loop\na,1,maybe', /is "maybe" but must be true or false/],
    ['clip,type\na,hitbx', /is "hitbx" but must be one of "clip", "hitbox"/],
    ['clip,from,to\na,0,1', /row 2, column "type" is missing.*a radius will also do/],
    ['clip,from,to,damage\na,0,1,5', /row 2, column "radius" is missing but must be a number above 0/],
    ['clip,from,to,width\na,0,1,5', /row 2, column "height" is missing/],
    ['clip,from,to,radius\na,0,1,#REF!', /column D \("radius"\) is "#REF!" but must be a number/],
    ['clip,from,to,shape\na,0,1,star', /is "star" but must be one of "box".*as JSON/],
    ['clip,from,to,shape\na,0,1,{oops', /column D \("shape"\) is "{oops", which is not valid JSON/],
    ['clip,from,to,shape\na,0,1,"{""type"":""box"",""size"":[1,0]}"', /column D \("shape"\) size\[1\] is 0/],
    ['clip,type,from,to\na,motion,0,1', /row 2, column "x" is missing/],
    ['clip,from,to,radius\na,0,1,1\na,0.5,0.2,1', /row 3, column C \("to"\) is 0.2 but must be later than from, 0.5/],
    [
      'clip,name,at,duration\na,b,0.5,0.2',
      /row 2, column C \("at"\) is 0.5 but must be no later than the clip's duration/,
    ],
    ['clip,type,name,at,damage\na,marker,b,1,5', /column E \("damage"\) is "5" but means nothing for this marker/],
    ['clip,duration,data,data.a\na,1,2,3', /column C \("data"\) is given together with "data.a"/],
    ['clip,duration\n"a,1\nb,1', /row 2 has a quote out of place/],
    ['"clip,duration"\n"a,1"', /header row is inside quotes/],
    ['name,start\na,1', /has no header row with a "clip" column/],
    [' \n', /the file is empty/],
    [utf16(CLEAN).toString(), /is not text. If it is UTF-16, pass its bytes/],
    [Buffer.from([0xef, 0xbb, 0xbf, 0xff]), /cannot be read as "utf-8"/],
  ])('with a mistake or a doubt gets the row, the column and the fix: %j', (file, message) => {
    expect(() => parseClips(file)).toThrow(message);
  });
});

describe('formatClips', () => {
  it.each([2, 3, 4])('round-trips every field of %iD clips, in both forms', (dimensions) => {
    fc.assert(
      fc.property(clipsIn(dimensions), (clips) => {
        for (const format of ['csv', 'json']) {
          const text = formatClips(clips, format);
          expect(parseClips(new TextEncoder().encode(text))).toEqual(clips);
        }
      }),
      { seed: dimensions, numRuns: 200 },
    );
  });

  it('writes only the columns that the clips need, and marks UTF-8 for Excel when it matters', () => {
    expect(formatClips([SLASH], 'csv')).toBe(`\uFEFFclip,type,name,from (s),to (s),duration (s),shape,radius,x,y,damage
épée,clip,,,,0.3,,,,,
épée,hitbox,blade,0.05,0.15,,sphere,42,-24,0,1250.5
épée,marker,whoosh,0.05,,,,,,,
`);
  });

  it.each(AWKWARD_NAMES)('keeps %j as text in a spreadsheet', (name) => {
    const clips = [
      { name, duration: 1, markers: [{ name, at: 0, data: name }], cancels: [{ from: 0, to: 1, into: [name] }] },
    ];
    const text = formatClips(clips, 'csv');
    for (const row of Papa.parse(text, { header: true, skipEmptyLines: true }).data) {
      for (const cell of [row.clip, row.name, row.into, row.data])
        expect(cell).not.toMatch(/^([\s=+\-@#$(.\d]|true$|mar1|sept)/i);
    }
    expect(parseClips(text)).toEqual(clips);
  });

  it('refuses what could not be read back', () => {
    const moving = (name, move) => ({ name, duration: 1, motion: [{ from: 0, to: 1, move }] });
    expect(() => formatClips([SLASH, SLASH], 'csv')).toThrow(
      'formatClips: clips[1].name is "épée" but must be different',
    );
    expect(() => formatClips([moving('a', [1, 0]), moving('b', [1, 0, 0])], 'csv')).toThrow(
      /clips\[1\].motion\[0\].move/,
    );
    expect(() => formatClips([], 'xml')).toThrow('format is "xml" but must be one of "csv", "json"');
  });
});

describe('stored files', () => {
  it.each(['json', 'csv'])('of version 1 still read, as %s', (format) => {
    expect(parseClips(read(`../fixtures/clips/version-1.${format}`))).toEqual(fixture.clips);
  });

  it.each(['hitboxes', 'hurtboxes', 'markers', 'windows', 'cancels', 'motion', 'frames'])(
    'of %s may use no field that the JSON Schema lacks, so a new one cannot be forgotten',
    (track) => {
      const { definitions } = JSON.parse(read('../../schema/clips.json'));
      const { items } = definitions.clip.properties[track];
      const { properties } = items.$ref ? definitions[items.$ref.split('/').at(-1)] : items;
      let known: string[] = [];
      try {
        parseClips({ name: 'a', duration: 1, [track]: [{ unheardOf: 1 }] });
      } catch ({ message }) {
        known = JSON.parse(`[${/Use one of (.*)\./.exec(message)[1]}]`);
      }
      expect(known.sort()).toEqual(Object.keys(properties).sort());
    },
  );

  it('are written with their version, and a newer one is refused as such', () => {
    expect(JSON.parse(formatClips(fixture.clips, 'json'))).toEqual(fixture);
    expect(() => parseClips({ version: 2, sets: [] })).toThrow(
      /version is 2 but must be 1. The file comes from a newer rx-combat/,
    );
  });

  it('are checked against the dimensions asked for', () => {
    expect(() => parseClips(fixture, { dimensions: 3 })).toThrow(/must be an array of 3 numbers/);
  });
});

describe('the JSON Schema', () => {
  const isValid = new Ajv({ strict: true }).compile(JSON.parse(read('../../schema/clips.json')));
  const errorOf = (file) => {
    try {
      return void parseClips(file);
    } catch (error) {
      return error.message;
    }
  };

  it('accepts all that formatClips writes, bare clips and a $schema field', () => {
    const written = [2, 3, 4]
      .flatMap((dimensions) => fc.sample(clipsIn(dimensions), { seed: 5, numRuns: 40 }))
      .map((clips) => JSON.parse(formatClips(clips, 'json')));
    for (const file of [...written, fixture.clips, fixture.clips[0], { $schema: 'clips.json', ...fixture }]) {
      expect([isValid(file), errorOf(file)]).toEqual([true, undefined]);
    }
  });

  it('agrees with the parser on every change to one value of the fixture', () => {
    const values = [
      undefined,
      null,
      true,
      '',
      'text',
      'mirror',
      -1,
      0,
      0.25,
      400,
      1e16,
      [],
      ['a'],
      [1, 2],
      [1, 2, 3, 4, 5],
      {},
    ];
    const beyondSchemas = /later than|an array of \d numbers|twice the radius|not all on one line/;
    let refused = 0;
    const file = structuredClone(fixture);
    const visit = (holder) => {
      for (const key of [...Object.keys(holder), ...(Array.isArray(holder) ? [] : ['stray', 'offset'])]) {
        const original = holder[key];
        for (const value of values) {
          holder[key] = value;
          const changed = JSON.parse(JSON.stringify(file));
          const error = errorOf(changed);
          if (!isValid(changed)) refused++;
          if (isValid(changed) ? error && !beyondSchemas.test(error) : !error)
            expect.fail(`${key} = ${JSON.stringify(value)}: ${error}`);
        }
        if (original === undefined) delete holder[key];
        else holder[key] = original;
        if (typeof original === 'object') visit(original);
      }
    };
    visit(file);
    expect(refused).toBeGreaterThan(2000);
  });
});
