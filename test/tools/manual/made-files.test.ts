import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { catalog } from '../../../src/catalog/catalog.ts';
import { needing } from '../../lab/needs.ts';
import { check, ROOT } from '../../support/cli.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const squeezed = (text) => text.replace(/\s+/g, ' ');
const inRoot = execa({ cwd: ROOT, reject: false, all: true });

async function shownByMan(page) {
  const env = { MANWIDTH: '80', LC_ALL: 'C.UTF-8' };
  const { stdout, stderr } = await inRoot({ env })`man --warnings -l ${page}`;
  assert.is(stderr, '');
  return stdout;
}

test('nothing that npm run manual makes is stale', async () => {
  const { exitCode, all } = await inRoot`npm run -s manual -- --check`;
  assert.equal([all, exitCode], ['', 0]);
});

test('the EBNF defines every name that it uses, and uses every name that it defines', () => {
  const bare = read('grammar/check.ebnf').replace(/\(\*.*\*\)|= [/?].*|"[^"]*"/g, (found) =>
    found.startsWith('=') ? '=' : '',
  );
  const defined = bare.match(/^\w+/gm);
  const used = new Set(bare.replace(/^\w+/gm, '').match(/\w+/g));
  assert.equal([...used, 'checkbook', 'Blank', 'Comment'].toSorted(), defined.toSorted());
  assert.match(read('grammar/check.ebnf'), /^check += "@check" name \( Command \| block \) \[ fix \] ;$/m);
});

needing(test, 'mandoc')('the man pages pass mandoc -T lint', async () => {
  const { exitCode, all } = await inRoot`mandoc -T lint man/check.1 man/check.5`;
  assert.equal([all, exitCode], ['', 0]);
});

needing(test, 'man')('man shows every helper, and every option of run, as it must be typed', async () => {
  const page = squeezed(await shownByMan('man/check.1'));
  for (const { usage } of catalog().values()) assert.ok(page.includes(usage), usage);
  const options = (await check(['run', '--help'])).stdout.match(/(?<=^ {2})-\S+( \S+)*/gm);
  assert.ok(options.length > 15);
  for (const option of options) assert.ok(option.includes('--help') || page.includes(option), option);
});

needing(test, 'man')('man shows every example of the language as it must be typed', async () => {
  const page = squeezed(await shownByMan('man/check.5'));
  const examples = Array.from(read('docs/language.md').matchAll(/^```\w*\n([^]*?)\n```$/gm), ([, code]) => code);
  assert.ok(examples.length > 3);
  for (const example of examples) assert.ok(page.includes(squeezed(example)), example);
  for (const [, symptom] of read('docs/pitfalls.md').matchAll(/^## (.*)/gm))
    assert.ok(page.includes(symptom.replaceAll('`', '')), symptom);
});

test.run();
