/** Long enough for any browser to have started the download. */
const KEEP_MILLISECONDS = 10_000;

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: name.endsWith('.csv') ? 'text/csv' : 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}
