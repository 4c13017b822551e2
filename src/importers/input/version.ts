import { mustBe, show, type Parser } from '../../check';

/** Reads the version of a file's format, and tells a newer file from a mistake. */
export function formatVersion(current: number): Parser<number> {
  return (value) => {
    if (value === current) return current;
    const isNewer = typeof value === 'number' && value > current;
    throw mustBe(value, show(current), isNewer ? 'The file comes from a newer rx-combat: upgrade to read it.' : '');
  };
}
