/* eslint-disable @typescript-eslint/no-explicit-any -- The tests write what no type would allow. */

/** A save or a replay after a change by hand, which also takes off its checksum. */
export function edited(text: string, change: (file: any) => unknown): string {
  const file = JSON.parse(text);
  delete file.checksum;
  delete file.start?.checksum;
  change(file);
  return JSON.stringify(file);
}
