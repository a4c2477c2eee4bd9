import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOT } from './support/cli.ts';

/** A folder may import only from those after it. */
const LAYERS =
  `launcher index.ts cli tools report analysis inventory engine runner facts channel transport values language
  catalog text`.split(/\s+/);

const source = join(ROOT, 'src');
const imports = readdirSync(source, { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) =>
    Array.from(readFileSync(join(source, file), 'utf8').matchAll(/(?:from |import\()'([^']+)'/g), ([, path]) => ({
      from: file,
      to: path.startsWith('.') ? join(dirname(file), path) : `package ${path}`,
    })),
  );
const own = imports.filter(({ to }) => !to.startsWith('package '));
const layerOf = (file) => LAYERS.indexOf(file.split('/')[0]);
const toolOf = (file) => /^tools\/(\w+)/.exec(file)?.[1];

test('src has only these folders, and imports run one way', () => {
  assert.equal(readdirSync(source).toSorted(), LAYERS.toSorted());
  assert.ok(own.length > 500);
  assert.equal(
    own.filter(({ from, to }) => layerOf(to) < layerOf(from)),
    [],
  );
});

test("no tool imports another's insides", () => {
  const across = own.filter(({ from, to }) => toolOf(from) && toolOf(to) && toolOf(from) !== toolOf(to));
  assert.equal(
    across.filter(({ to }) => !to.endsWith('/index.ts')),
    [],
  );
});

test('one file reads YAML', () => {
  assert.equal(
    imports.filter(({ to }) => to === 'package yaml').map(({ from }) => from),
    ['values/document.ts'],
  );
});

test.run();
