/** Values as JavaScript source. Whatever a name holds, it stays inside its string. */

export function quote(text: string): string {
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|['\u2028\u2029]/g, (found) => {
      if (found.length === 2) return found === '\\"' ? '"' : found;
      return found === "'" ? "\\'" : `\\u${found.charCodeAt(0).toString(16)}`;
    });
  return `'${escaped}'`;
}

export function key(name: string): string {
  // Without brackets, even in quotes, it would set the object's prototype.
  if (name === '__proto__') return `[${quote(name)}]`;
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : quote(name);
}

/** Plain JSON, on one line. */
export function literal(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  const fields = Object.entries(value).flatMap(([name, part]) =>
    part === undefined ? [] : `${key(name)}: ${literal(part)}`,
  );
  return fields.length === 0 ? '{}' : `{ ${fields.join(', ')} }`;
}

export const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
