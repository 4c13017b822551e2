import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, it } from 'vitest';

const SOURCE = `
import { box, capsule, cone, overlap, plane, polygon, ray, raycastShape, sphere, vec, type Shape, type Vec } from '../../src/geometry';

const anywhere: [Shape<2>, Shape<3>, Shape<4>] = [sphere(1), capsule({ radius: 1, height: 2 }), cone({ range: 1, fovDegrees: 9 })];
const flat: Shape<2>[] = [box([1, 2]), plane({ normal: [0, 1] }), polygon([[0, 0], [1, 0], [0, 1]])];
const any: Shape[] = [...anywhere, ...flat];
const sum: Vec<3> = vec.add([1, 2, 3], [1, 2, 3]);
const point: Vec<2> | undefined = overlap({ shape: sphere(1), position: [0, 0] }, { shape: box([1, 2]), position: [0, 0] })?.point;
const normal: Vec<3> | undefined = raycastShape(ray([0, 0, 0], [1, 0, 0]), { shape: sphere(1), position: [0, 0, 0] })?.normal;

// @ts-expect-error
const flatBox: Shape<3> = box([1, 2]);
// @ts-expect-error
const flatPolygon: Shape<3> = polygon([[0, 0], [1, 0], [0, 1]]);
// @ts-expect-error
capsule({ radius: 1, from: [0, 0], to: [0, 0, 0] });
// @ts-expect-error
vec.add([1, 2], [1, 2, 3]);
// @ts-expect-error
ray([0, 0], [1, 0, 0]);
// @ts-expect-error
overlap({ shape: box([1, 2]), position: [0, 0, 0] }, { position: [0, 0, 0] });
// @ts-expect-error
raycastShape(ray([0, 0], [1, 0]), { position: [0, 0, 0] });
`;

it('a vector of the wrong length is a type error', () => {
  const file = fileURLToPath(new URL('usage.ts', import.meta.url)).replaceAll('\\', '/');
  const options = {
    strict: true,
    skipLibCheck: true,
    types: [],
    lib: ['lib.es2022.d.ts'],
    module: ts.ModuleKind.Preserve,
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === file ? SOURCE : ts.sys.readFile(name));
  const program = ts.createProgram([file], options, host);
  const problems = program.getSemanticDiagnostics(program.getSourceFile(file));
  expect(problems.map((problem) => ts.formatDiagnostic(problem, host))).toEqual([]);
});
