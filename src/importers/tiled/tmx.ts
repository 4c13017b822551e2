/** Rewrites Tiled's XML files (maps, tilesets and templates) in the form of its JSON, so that one reader serves both. */
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { setOwn } from '../../check';
import { fault } from '../input/faults';

type Fields = Record<string, unknown>;

const MAX_DEPTH = 100;

const NUMBER = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;
const TEXT_ATTRIBUTES = ['name', 'type', 'class', 'source', 'template', 'value'];
const FLAG_ATTRIBUTES = ['visible', 'infinite'];
const LAYER_TYPES: Readonly<Fields> = {
  layer: 'tilelayer',
  objectgroup: 'objectgroup',
  imagelayer: 'imagelayer',
  group: 'group',
};

/** What is not a number stays text, so that the reader's message can show it. */
const numberOr = (text: string | undefined): unknown => (text !== undefined && NUMBER.test(text) ? Number(text) : text);

function flagOr(text: string): unknown {
  return /^(1|true)$/i.test(text) ? true : /^(0|false)$/i.test(text) ? false : text;
}

const tooDeep = (): unknown => fault('the file', `passes the limit of ${MAX_DEPTH} levels of nesting.`, RangeError);

function childrenOf(element: XmlElement, name?: string): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement => child instanceof XmlElement && (!name || child.name === name),
  );
}

function checkDepth(element: XmlElement, depth: number): void {
  if (depth > MAX_DEPTH) throw tooDeep();
  for (const child of element.children) if (child instanceof XmlElement) checkDepth(child, depth + 1);
}

function attributesOf({ attributes }: XmlElement): Fields {
  const fields: Fields = {};
  for (const [key, text] of Object.entries(attributes)) {
    setOwn(
      fields,
      key,
      FLAG_ATTRIBUTES.includes(key) ? flagOr(text) : TEXT_ATTRIBUTES.includes(key) ? text : numberOr(text),
    );
  }
  return fields;
}

function propertiesOf(element: XmlElement): Fields[] {
  return childrenOf(element, 'properties').flatMap((properties) => childrenOf(properties, 'property').map(propertyOf));
}

function propertyOf(element: XmlElement): Fields {
  const { name, type = 'string', value: text = element.text } = element.attributes;
  let value: unknown = text;
  if (type === 'int' || type === 'float' || type === 'object') value = numberOr(text);
  else if (type === 'bool') value = flagOr(text);
  else if (type === 'list') value = childrenOf(element, 'item').map(propertyOf);
  else if (type === 'class')
    value = Object.fromEntries(propertiesOf(element).map((member) => [member.name, member.value]));
  return { name, type, value };
}

const common = (element: XmlElement): Fields => ({ ...attributesOf(element), properties: propertiesOf(element) });

function objectOf(element: XmlElement): Fields {
  const object = common(element);
  for (const child of childrenOf(element)) {
    const { name, attributes } = child;
    if (name === 'polygon' || name === 'polyline') {
      object[name] = (attributes.points?.match(/\S+/g) ?? []).map((pair) => {
        const [x, ...y] = pair.split(',');
        return { x: numberOr(x), y: numberOr(y.join(',')) };
      });
    } else if (name === 'text') object.text = { text: child.text };
    else if (name === 'point' || name === 'ellipse' || name === 'capsule') object[name] = true;
  }
  return object;
}

/** The `data` of a layer or a chunk, as JSON has it: an array of gids, or text to decode. */
function dataOf(element: XmlElement, encoding: string | undefined): unknown {
  if (encoding === undefined && element.text.trim() === '')
    return childrenOf(element, 'tile').map(({ attributes }) => numberOr(attributes.gid ?? '0'));
  return element.text;
}

function layerOf(element: XmlElement): Fields {
  const layer: Fields = { ...common(element), type: LAYER_TYPES[element.name] };
  if (element.name === 'group') return { ...layer, layers: layersOf(element) };
  if (element.name === 'objectgroup') return { ...layer, objects: childrenOf(element, 'object').map(objectOf) };
  const [data] = childrenOf(element, 'data');
  if (!data) return layer;
  const { encoding, compression } = data.attributes;
  const chunks = childrenOf(data, 'chunk').map((chunk) => ({ ...attributesOf(chunk), data: dataOf(chunk, encoding) }));
  return { ...layer, encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: dataOf(data, encoding) }) };
}

function layersOf(element: XmlElement): Fields[] {
  return childrenOf(element)
    .filter(({ name }) => Object.hasOwn(LAYER_TYPES, name))
    .map(layerOf);
}

function tileOf(element: XmlElement): Fields {
  const image = childrenOf(element, 'image').map(attributesOf)[0];
  const objectgroup = childrenOf(element, 'objectgroup').map(layerOf)[0];
  return { ...common(element), imagewidth: image?.width, imageheight: image?.height, objectgroup };
}

function tilesetOf(element: XmlElement): Fields {
  return {
    ...common(element),
    tileoffset: childrenOf(element, 'tileoffset').map(attributesOf)[0],
    grid: childrenOf(element, 'grid').map(attributesOf)[0],
    tiles: childrenOf(element, 'tile').map(tileOf),
  };
}

function rootOf(text: string): XmlElement {
  // Tiled never declares an entity, and a few can expand to gigabytes.
  if (text.includes('<!ENTITY')) {
    throw fault('the file', 'declares an XML entity, which is not allowed. Write its value in its place.', SyntaxError);
  }
  try {
    return parseXml(text.trimStart()).root!;
  } catch (error) {
    // The parser is recursive, so the only other way for it to fail is to run out of stack.
    if (!(error instanceof XmlError)) throw tooDeep();
    throw fault('the file', `is not valid XML: ${error.message.split('\n')[0]!.slice(0, 200)}.`, SyntaxError);
  }
}

export function fromXml(text: string): Fields {
  const root = rootOf(text);
  checkDepth(root, 1);
  const type = root.name;
  if (type === 'tileset') return { ...tilesetOf(root), type };
  const tilesets = childrenOf(root, 'tileset').map(tilesetOf);
  if (type === 'template') return { type, tileset: tilesets[0], object: childrenOf(root, 'object').map(objectOf)[0] };
  return { ...common(root), type, tilesets, layers: layersOf(root) };
}
