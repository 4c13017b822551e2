import { isPlainObject, mustBe, parseAt, type Fields, type Parser } from '../../check';

/** Reads the fields that we need from another program's object, which is free to have more. */
export function picking<T>(fields: Fields<T>): Parser<T> {
  const entries = Object.entries<Parser<unknown>>(fields);
  return (value, reading) => {
    if (!isPlainObject(value)) throw mustBe(value, 'an object');
    const picked: Record<string, unknown> = {};
    for (const [key, parser] of entries) {
      const parsed = parseAt(key, parser, value[key] ?? undefined, reading);
      if (parsed !== undefined) picked[key] = parsed;
    }
    return picked as T;
  };
}
