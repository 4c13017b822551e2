import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';
import { featureFolders, importOrder } from './scripts/import-order.js';

/** Each layer may import those before it, and none after. */
const layers = [
  'check',
  ...['geometry', 'geometry/spatial', 'geometry/shapes', 'geometry/mesh', 'geometry/queries', 'geometry/index'],
  ...['store', 'model', 'kernel', 'physics'].map((folder) => `world/${folder}`),
  ...featureFolders(),
  ...['features', 'snapshot', 'save', 'tick', 'simulation', 'index'].map((folder) => `world/${folder}`),
  ...['parsers', 'streams', 'operators', 'combat', 'ai', 'world-options', 'create-world', 'reload', 'select', 'index'],
  ...['testing', 'importers', 'gltf', 'navigation', 'netcode', 'rapier', 'debug'],
];

/** ECMAScript leaves the last bits of these to the engine. */
const engineDependent =
  'sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow cbrt hypot random';

const noNode = { group: ['node:*'], message: 'The library runs in browsers.' };
const noRxjs = { group: ['rxjs', 'rxjs/*'], message: 'The pure step knows nothing of RxJS.' };

export default defineConfig(
  globalIgnores(['**/dist', 'coverage', 'reports', '.stryker-tmp', 'docs/api', '.docs-code']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      '@typescript-eslint/no-unused-vars': [
        'error',
        { ignoreRestSiblings: true, argsIgnorePattern: '^_', varsIgnorePattern: '^_' },
      ],
    },
  },
  { files: ['**/*.js'], languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } } },
  {
    files: ['src/**'],
    plugins: { layout: { rules: { 'import-order': importOrder } } },
    rules: {
      'layout/import-order': ['error', layers],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      'no-restricted-imports': ['error', { patterns: [noNode] }],
    },
  },
  {
    // Drawing changes no outcome, so the debug views may use the engine's trigonometry and the display's clock.
    files: ['src/**'],
    ignores: ['src/debug/**'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'performance', 'setTimeout', 'setInterval', 'process', 'Buffer'],
      'no-restricted-properties': [
        'error',
        ...engineDependent.split(' ').map((property) => ({
          object: 'Math',
          property,
          message: 'Its result differs between JavaScript engines.',
        })),
        { property: 'localeCompare', message: 'Ids compare by code unit.' },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: '[operator=/^\\*\\*=?$/]', message: '** differs between JavaScript engines. Multiply instead.' },
        {
          selector:
            'MemberExpression[object.name=/^(vec|mat|quat)\\d?$/][property.name=/^(rotate.*|angle|random|setAxisAngle|slerp|fromRotation)$/]',
          message: "This gl-matrix function uses the engine's trigonometry.",
        },
      ],
    },
  },
  {
    files: ['src/{check,geometry,world}/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: [noNode, noRxjs] }] },
  },
);
