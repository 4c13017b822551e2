/** A run of source text, and Prism's name for its kind. */
export type Token = readonly [kind: string, text: string];

/** A source file, line by line. */
export type Listing = readonly (readonly Token[])[];
