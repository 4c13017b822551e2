import { expect, test } from 'vitest';
import { identify } from '../../../examples/playground/files/identify';

const kindOf = async (text: string) => (await identify(new File([text], 'moves.txt'))).kind;

test('a sheet that parseClips reads is known for one, whatever its file is called', async () => {
  expect(await kindOf('Animation\tLength (s)\njab\t0.5')).toBe('clips');
  expect(await kindOf('clip|duration\njab|0.5')).toBe('clips');
  expect(await kindOf(`${'A long title. '.repeat(100)}\nclip,duration\njab,0.5`)).toBe('clips');
});

test('so is a faulty sheet with a clip column, but other text is not', async () => {
  expect(await kindOf('clip,duration\njab,soon')).toBe('clips');
  expect(await kindOf('Buy milk, eggs')).toBeUndefined();
});
