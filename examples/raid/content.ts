/** The clips, the abilities and the creatures are all in content.json, for a designer to change. */
import { parseContent } from 'rx-combat/importers';
import file from './content.json';

export const content = parseContent<2>(file);

export const ability = (name: string) => content.abilities!.find((one) => one.name === name)!;
